// Files out. Each is of the run on show, up to where it stands, and the page says what it lacks.

import { type Desk, source, TEXT_OF_A_SAVE } from "./desk.js";
import { byId, download, inform, notify } from "./dom.js";
import type { Engine } from "./engine.js";
import { isAtEnd, type Run, textOf } from "./history.js";
import { TICKS_PER_DAY } from "./protocol.js";
import { csv } from "./series.js";
import { stem, timeOfDay } from "./words.js";

const when = (tick: number) => timeOfDay(tick).toLowerCase();

function partOfRun(run: Run): string[] {
  const rest = run.tick < run.furthest ? `For all of it, go on to ${when(run.furthest)}.` : "It lacks those that lie ahead at this moment.";
  return isAtEnd(run) ? [] : [`This has the run and your changes up to ${when(run.tick)}. ${rest}`];
}

/** How the command line repeats a run. */
function howToRepeat({ tick, steps, made }: Run, hash: string): string {
  const length = tick % TICKS_PER_DAY === 0 ? `--days ${tick / TICKS_PER_DAY}` : `--ticks ${tick}`;
  if (steps[made - 1]?.tick !== tick) return `burgh run FILE ${length} ends on this city, with the hash ${hash}.`;
  return `This repeats the run. What you changed at ${when(tick)} is taken as the next tick begins, so the command line has the page's hash from then on.`;
}

export function setUpDownloads(desk: Desk): void {
  const offer = (id: string, write: (engine: Engine, run: Run, name: string) => Promise<string[]>) => {
    byId(id).onclick = () => {
      const [town, name] = [desk.bench?.town, stem(desk.work.name)];
      if (!town) return notify("No city is running, since the text has errors. Download the text to keep it.");
      return town.inTurn(async (engine) => inform(...(await write(engine, town.run, name)), ...partOfRun(town.run)));
    };
  };

  offer("download-save", async (engine, run) => {
    const [hash, save] = await engine.exchange("save", {});
    download(`tick-${run.tick}-hash-${hash}.save`, save);
    return [];
  });

  offer("download-series", async (engine, run, name) => {
    download(`${name}.csv`, csv(run, (await engine.ask("panels", {})).charts));
    return [];
  });

  offer("download-scenario", async (engine, run, name) => {
    if (run.isFromSave && run.start === "") return ["This city came from a save that carries no scenario. Download a save to keep it."];
    const [applied, edited] = [textOf(run), desk.editor.text];
    const [{ hash, refusal, hasErrors, waiting }, text] = await engine.exchange("scenario", { first: run.start, applied, edited });
    download(`${name}.toml`, text);
    const verdict = refusal ? `This cannot repeat the run: after your changes, an entry of the scenario's own is refused (${refusal}). A save has the city.` : howToRepeat(run, hash);
    const unapplied = hasErrors ? "The editor's text has errors, and is" : "The editor has edits that this run has not taken in. They are";
    return [
      run.isFromSave && !refusal ? `This may not repeat the run. ${TEXT_OF_A_SAVE}` : verdict,
      ...(waiting.length > 0 ? [`Your changes to ${waiting.join(", ")} are not in this run, and so not in the file. Run from day 0 takes them in.`] : []),
      ...(edited !== applied ? [`${unapplied} not in the file; Download › Text has the editor's text.`] : []),
    ];
  });

  byId("download-text").onclick = async () => {
    const [{ text }, town] = [desk.editor, desk.bench?.town];
    download(`${stem(desk.work.name)}.toml`, source(desk.files, { start: text, isFromSave: false }));
    const hasErrors = !town || (await town.inTurn((engine) => engine.ask("read", { text }))).problems.length > 0;
    const isOfRun = town?.run.start === text && town.run.made === 0 && !town.run.isFromSave;
    inform(...(hasErrors ? ["This text has errors, so it will not run."] : isOfRun ? [] : ["This is the editor's text alone. It does not repeat the run on show."]));
  };
  byId("downloads").onclick = () => byId("downloads").hidePopover();
}
