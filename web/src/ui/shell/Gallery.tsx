import type { VNode } from "preact";
import type { Project } from "../../engine/protocol";
import { gallery } from "../../state/gallery";

export function Gallery({ onOpen }: { onOpen: (project: Project) => void }): VNode {
  return (
    <>
      {gallery().map(({ title, about, examples }) => (
        <section aria-label={title}>
          <h3>
            {title} <span class="aside">{about}</span>
          </h3>
          <div class="gallery">
            {examples.map(({ name, description, project }) => (
              <button onClick={() => onOpen(project)}>
                <strong>{name}</strong>
                <span class="aside">{description}</span>
              </button>
            ))}
          </div>
        </section>
      ))}
    </>
  );
}
