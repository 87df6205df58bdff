// Files in, by the button or a drop, and files out.

import { type Desk, TEXT_OF_A_SAVE } from "./desk.js";
import { byId, download, inform, notify } from "./dom.js";
import type { Town } from "./town.js";
import { timeOfDay } from "./words.js";

/** The module has 4 GB for a file and all that is made of it. */
const MOST_MIB = 1024;

/** A scenario as Windows PowerShell writes it. XML names its own encoding, so its reader is left to it. */
function fromUtf16(file: ArrayBuffer): string | undefined {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[new Uint8Array(file).subarray(0, 2).join()];
  const text = encoding && new TextDecoder(encoding).decode(file);
  return text?.trimStart().startsWith("<") ? undefined : text;
}

/** A download is of the town as it is now, which after going back is not the whole run. */
function partOfRun({ tick, series }: Town): string[] {
  const [now, end] = [tick, series.furthest].map((tick) => timeOfDay(tick).toLowerCase());
  return tick < series.furthest ? [`This has the run and your changes up to ${now}. For all of it, go on to ${end}.`] : [];
}

const hasChangesAhead = (town: Town) => town.module.ask("panels", {}).changesAhead > 0;

export function setUpFiles(desk: Desk): void {
  const open = async (file?: File) => {
    if (!file) return;
    if (file.size > MOST_MIB << 20) return notify(`Cannot open ${file.name}: it is larger than ${MOST_MIB} MiB.`);
    const contents = await file.arrayBuffer().catch(() => notify(`Cannot open ${file.name}: it is a folder, or cannot be read.`));
    if (contents) await desk.open(file.name, fromUtf16(contents) ?? new Uint8Array(contents));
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

  const stem = () => desk.name.split(".")[0] || "scenario";
  byId("download-save").onclick = () => {
    const town = desk.bench?.town;
    if (!town) return;
    download(`tick-${town.tick}-hash-${town.module.ask("hash", {})}.save`, town.module.bytes({ ask: "save" }));
    if (hasChangesAhead(town)) inform(...partOfRun(town));
    else [town.isUnsaved, town.areChangesKept] = [false, true];
  };
  byId("download-series").onclick = () => {
    if (!desk.bench) return;
    download(`${stem()}.csv`, desk.bench.csv());
    inform(...partOfRun(desk.bench.town));
  };
  byId("download-scenario").onclick = () => {
    const town = desk.bench?.town;
    if (!town || !desk.isTextOfTown) return download(`${stem()}.toml`, desk.editor.text);
    const { text, leftOut, appliedLater } = town.module.ask("scenarioText", { text: desk.editor.text });
    if (text === "") return notify("This city came from a save that carries no scenario. Download a save to keep it.");
    download(`${stem()}.toml`, text);
    const isPart = hasChangesAhead(town);
    if (!isPart && leftOut.length === 0) town.areChangesKept = true;
    inform(
      ...(isPart ? partOfRun(town) : []),
      ...(town.about.isSave ? [TEXT_OF_A_SAVE] : []),
      ...(appliedLater ? ["In the scenario, the edits that you applied on the way count from day 0."] : []),
      ...(leftOut.length > 0 ? ["These changes could not be written into the scenario. A save has them.", ...leftOut] : []),
    );
  };
  byId("downloads").onclick = () => byId("downloads").hidePopover();
}
