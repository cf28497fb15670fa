// A link ends in `#1.` and a project as JSON, deflated, in URL-safe base 64. Another layout must take another number.

import { fromBase64, toBase64 } from "../bytes";
import type { Project } from "../engine/protocol";
import { asProject, MOST_BYTES } from "./project";

const PREFIX = "#1.";

export function isLink(hash: string): boolean {
  return /^#\d+\./.test(hash);
}

export async function linkTo(project: Project): Promise<string> {
  const json = new Blob([JSON.stringify(project)]);
  if (json.size > MOST_BYTES) throw new Error("the files are over 1 MB");
  const deflated = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).blob();
  const code = (await toBase64(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(PREFIX + code, location.href).href;
}

export async function projectIn(hash: string): Promise<Project> {
  if (!hash.startsWith(PREFIX)) throw new Error("it was made by a later version of oddsmith");
  let size = 0;
  // Counted as it unpacks, since a short link can hold gigabytes.
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  let value: unknown;
  try {
    const deflated = fromBase64(hash.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/"));
    value = await new Response(
      deflated.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  } catch (cause) {
    throw new Error(size > MOST_BYTES ? "it holds over 1 MB" : "it is cut short or damaged", { cause });
  }
  return asProject(value);
}
