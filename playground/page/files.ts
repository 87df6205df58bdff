// Files in, by the button or a drop.

import type { Desk } from "./desk.js";
import { byId, notify } from "./dom.js";

/** The module has 4 GB for a file and all that is made of it. */
const MOST_MIB = 1024;

/** A scenario as Windows PowerShell writes it. XML names its own encoding, so its reader is left to it. */
function fromUtf16(file: ArrayBuffer): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(file).subarray(0, 2).join()];
  const text = encoding && new TextDecoder(encoding).decode(file);
  return text?.trimStart().startsWith("<") ? undefined : text;
}

export function setUpFiles(desk: Desk): void {
  const open = async (file?: File) => {
    if (!file) return;
    if (file.size > MOST_MIB << 20) return notify(`Cannot open ${file.name}: it is larger than ${MOST_MIB} MiB.`);
    const contents = await file.arrayBuffer().catch(() => notify(`Cannot open ${file.name}: it is a folder, or cannot be read.`));
    if (contents) await desk.open(file.name, new Blob([fromUtf16(contents) ?? contents]));
  };

  const picker = byId<HTMLInputElement>("file");
  byId("open").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    // So that choosing the same file again is a change too.
    picker.value = "";
    return open(file);
  };

  // On the way down, before the editor can take a dropped file for text to insert.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      byId("drop").hidden = type !== "dragover";
      if (type === "drop") void open(event.dataTransfer.files[0]);
    };
    document.addEventListener(type, handle, { capture: true });
  }
}
