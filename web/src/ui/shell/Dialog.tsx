import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog. Any button in it closes it, as Escape and a click outside do. */
export function Dialog({ title, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);

  function onClick({ target }: MouseEvent): void {
    if (target === dialog.current || (target as Element).closest("button")) dialog.current?.close();
  }

  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} onClick={onClick}>
      <div class="dialog-body">
        <div class="row dialog-title">
          <h2>{title}</h2>
          <button class="quiet">Close</button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
