// A post is one HTML file: its settings, the engine and the script, each in an element of its own.

import { toBase64 } from "../bytes";
import type { Project } from "../engine/protocol";

export interface Post {
  project: Project;
  lang: string | undefined;
  controls: { path: string; label: string }[];
  /** Names of metrics. */
  figures: string[];
  hasChart: boolean;
}

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:";

export async function postFile(post: Post, title: string, engine: Blob): Promise<string> {
  const script = await fetch("post.js");
  if (!script.ok) throw new Error("the site has no post.js");
  const titleElement = Object.assign(document.createElement("title"), { textContent: title });
  return `<!doctype html>
<html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
${titleElement.outerHTML}
<body>
<main class="post"></main>
<script id="post" type="application/json">${JSON.stringify(post).replaceAll("<", "\\u003c")}</script>
<script id="engine" type="text/plain">${await toBase64(engine)}</script>
<script>${(await script.text()).replaceAll("</script", "<\\/script")}</script>
</html>
`;
}
