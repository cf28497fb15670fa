// Ways out of the page.

export function download(name: string, content: Blob | string): void {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Takes a promise, since Safari allows a copy only in the click itself. */
export async function copy(text: Promise<string>): Promise<void> {
  const blob = text.then((text) => new Blob([text], { type: "text/plain" }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
}

export function stem(fileName: string): string {
  return fileName.replace(/\.[^.]*$/, "");
}
