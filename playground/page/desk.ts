// The work that is open, with its town and its text, and the rule that nothing replaces it unasked.

import { ask, byId, inform, notify, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { type Files, hasRun, isWorthKeeping, newRun, type Run, startAlike, textOf, type Work } from "./history.js";
import { carriedOver } from "./merge.js";
import { type Opened, openFile } from "./opening.js";
import type { Problem } from "./protocol.js";
import { Shelf, type Slot } from "./shelf.js";
import { Town } from "./town.js";
import { timeOfDay } from "./words.js";
import { Workbench } from "./workbench.js";

export const TEXT_OF_A_SAVE = "This is the text that the saved city began with, and the changes made to it here. What a game or a command line changed since is only in the save.";
const TEXT_OF_A_LARGE_TOWN = "The town's nodes and roads are too many to edit here. Each run and each download has them.";

export class Desk {
  readonly shelf = new Shelf();
  readonly editor: Editor;
  /** None while the text has never built a town. */
  bench?: Workbench;
  work: Work = { name: "", isExample: true, notes: [], runs: [], current: 0 };
  files: Files = {};
  /** The run's text, when the editor was last brought in line with it. */
  private followed?: string;

  constructor(private readonly compiled: WebAssembly.Module) {
    this.editor = new Editor({
      run: () => this.runAgain(),
      apply: (text) => this.apply(() => text),
      edited: (text) => {
        this.work.text = text === this.followed ? undefined : text;
        this.shelf.keep();
      },
    });
  }

  /** Opens a scenario, a save or a map. What is none of these changes nothing. */
  async open(name: string, file: Blob, isExample = false): Promise<void> {
    const opened = await openFile(this.compiled, name, file);
    if (!opened) return;
    const { town, problems } = opened;
    // An SVG has errors at a line too, but is not for the editor.
    if (!town && !(problems[0].position && /\.toml$/i.test(name))) return cannotOpen(name, problems[0]);
    if (!(await this.mayReplace(name, town ? undefined : "It has errors, so it opens only in the editor."))) return town?.engine.stop();
    const work: Work = { name, isExample, opened: town?.about.text, notes: town?.notes ?? [], runs: [], current: 0 };
    if (town) work.runs.push(newRun(work, town.about.text, town.about.isSave, town.about.tick));
    else work.text = await file.text();
    const files = { streets: town?.streets, save: town?.about.isSave ? new Blob([await file.arrayBuffer()]) : undefined };
    await this.take(this.shelf.slotFor(work, files), files, opened);
  }

  /** Goes on with work from the shelf, where it was left. */
  async resume(slot: Slot): Promise<void> {
    const [key, kept] = slot;
    if (key === this.shelf.currentKey) return this.editor.reveal(kept.text !== undefined);
    const [files, run] = [await this.shelf.filesOf(kept), kept.runs.at(kept.current)];
    if (!files) return notify(`Cannot open ${kept.name}: the browser has lost its file.`);
    const opened = await openFile(this.compiled, kept.name, source(files, run ?? { start: kept.text ?? "", isFromSave: false }));
    if (!opened) return;
    if (run && !opened.town) return cannotOpen(kept.name, opened.problems[0]);
    if (!(await this.mayReplace(kept.name))) return opened.town?.engine.stop();
    if (opened.town && !run) kept.runs.push(newRun(kept, opened.town.about.text, false, 0));
    const isEdited = kept.text !== undefined;
    await this.take(slot, files, opened);
    if (isEdited) this.editor.reveal(true);
    const { text } = kept;
    if (text !== undefined && this.bench) this.editor.showProblems((await this.bench.town.inTurn((engine) => engine.ask("read", { text }))).problems);
  }

  /** Takes work off the shelf. If it is the open one, what is left is its file as it was opened, or else `fallback`. */
  async discard(key: string, fallback: () => Promise<void>): Promise<void> {
    const [isOpen, { name, opened, isExample }] = [key === this.shelf.currentKey, this.work];
    const file = opened === undefined ? undefined : source(this.files, { start: opened, isFromSave: this.files.save !== undefined });
    const discarded = this.shelf.discard(key);
    if (!isOpen) return discarded;
    this.work = { name, isExample, notes: [], runs: [], current: 0 };
    this.editor.load("");
    this.show();
    await (file ? this.open(name, file, isExample) : fallback());
  }

  private async mayReplace(name: string, remark?: string): Promise<boolean> {
    const [{ work }, run] = [this, this.bench?.town.run];
    const fate = this.shelf.hasFailed ? "will be lost, since this browser cannot keep it" : "stays in the menu";
    const loss = isWorthKeeping(work) ? `Your work on ${work.name} ${fate}.` : run && hasRun(run) && `The city, at ${timeOfDay(run.tick).toLowerCase()}, has no changes of yours and is not kept.`;
    const remarks = [remark, loss].filter(Boolean);
    return remarks.length === 0 || ask(`Open ${name}?`, remarks.join(" "), "Open");
  }

  private async take(slot: Slot, files: Files, { town, problems }: Opened): Promise<void> {
    notify();
    [this.work, this.files] = [slot[1], files];
    this.shelf.turnTo(slot, files);
    const run = this.work.runs.at(this.work.current);
    this.followed = run && textOf(run);
    this.editor.load(this.work.text ?? this.followed ?? "");
    this.editor.showProblems(problems);
    this.editor.report([...(run?.isFromSave && run.start ? [TEXT_OF_A_SAVE] : []), ...(files.streets ? [TEXT_OF_A_LARGE_TOWN] : [])]);
    await this.show(town);
  }

  /** Puts the work's current run on the bench, in a town that has just been built from its start. */
  private async show(opened?: Opened["town"], earlier?: Workbench): Promise<void> {
    const { work } = this;
    const title = opened?.about.title ?? work.name;
    this.bench?.dispose();
    this.bench = undefined;
    document.body.classList.toggle("townless", !opened);
    setText(byId("title"), title);
    document.title = `${title} · Burgh playground`;
    if (!opened) return;
    // To go on with kept work does not change it, so another tab on it is left alone.
    let isChanging = earlier !== undefined;
    const changed = () => {
      this.follow();
      if (isChanging) this.shelf.keep();
    };
    const town: Town = new Town(opened.engine, opened.about, work, () => town === this.bench?.town && changed());
    const arrived = town.turnTo(town.run);
    const host = {
      define: (tables: string[]) => this.define(tables),
      turnTo: (run: Run, tick?: number) => this.turnTo(run, tick),
      unapplied: () => this.unapplied(),
      changed,
      town: () => this.bench?.town,
    };
    this.bench = new Workbench(town, host, earlier);
    await arrived;
    isChanging = true;
  }

  /** The editor shows the run's text at its moment, with any edits that have not been applied carried over to that. */
  private follow(): void {
    const [{ work, followed }, text] = [this, textOf(this.work.runs[this.work.current])];
    if (text === followed) return;
    const wanted = work.text === undefined || followed === undefined ? text : carriedOver(work.text, followed, text);
    [this.followed, work.text] = [text, wanted === text ? undefined : wanted];
    this.editor.replace(wanted);
  }

  private unapplied(): void {
    this.editor.report(["The edit that you applied is undone, in the city and in the text. Redo brings it back."]);
  }

  /** Adds tables to the run's text. What else has been typed stays unapplied. */
  private define(tables: string[]): Promise<void> {
    return this.apply((text) => tables.reduce((text, table) => (text.includes(table.split("\n")[0]) ? text : `${text}\n${table}\n`), text));
  }

  /** Shows a run where it stood. One with another start needs a town of its own. */
  private async turnTo(run: Run, tick?: number): Promise<void> {
    const { work, bench } = this;
    if (bench && startAlike(run, bench.town.run)) return void (await bench.town.turnTo(run, tick));
    const opened = await openFile(this.compiled, work.name, source(this.files, run));
    if (!opened?.town) return opened && cannotOpen(work.name, opened.problems[0]);
    if (work !== this.work || !work.runs.includes(run)) return opened.town.engine.stop();
    work.current = work.runs.indexOf(run);
    await this.show(opened.town, this.bench);
  }

  /** Begins a new run from the editor's text. */
  private async runAgain(): Promise<void> {
    const [{ work, bench }, { text }] = [this, this.editor];
    const fresh = newRun(work, text, false, 0);
    const isBuilt = bench !== undefined && startAlike(fresh, bench.town.run);
    const opened = isBuilt ? undefined : await openFile(this.compiled, work.name, source(this.files, fresh));
    if (opened || isBuilt) this.editor.showProblems(opened?.problems ?? []);
    if (work !== this.work || !(isBuilt || opened?.town)) return opened?.town?.engine.stop();

    // A run of this text with no step is that run already, and the file as it was opened is no try yet.
    const [last, run] = [work.runs.at(work.current), work.runs.find((it) => startAlike(it, fresh) && it.steps.length === 0) ?? fresh];
    const isUntried = last && !last.isFromSave && last.steps.length === 0 && !hasRun(last) && last.start === work.opened;
    if (run === fresh && isUntried) work.runs[work.current] = Object.assign(run, { name: last.name, number: last.number });
    else if (run === fresh) work.runs.push(run);
    inform(...(last?.steps.length ? [`${run.name} begins with the text alone. Your changes stay in ${last.name}.`] : []));
    if (isBuilt) return void (await bench.turnTo(run, 0));
    [work.current, run.tick] = [work.runs.indexOf(run), 0];
    await this.show(opened?.town, this.bench);
    this.shelf.keep();
  }

  private async apply(edit: (text: string) => string): Promise<void> {
    if (!this.bench) return this.editor.report(["No city is running. Run from day 0 builds one."]);
    const { problems = [], report, waiting = [] } = (await this.bench.town.apply(edit)) ?? {};
    this.editor.showProblems(problems);
    if (!report) return;
    const said = (label: string, names: string[]) => (names.length > 0 ? [`${label}: ${names.join(", ")}.`] : []);
    const done = [...said("Added", report.added), ...said("Changed", report.changed)];
    this.editor.report([
      ...(done.length > 0 || waiting.length > 0 ? done : ["No definition or setting differs from the city's."]),
      ...said("Not in the text, but in the city", report.missing),
      ...said("Only a run from day 0 takes in your changes to", waiting),
    ]);
  }
}

/** The file that builds the town which a run begins with. */
export function source({ save, streets }: Files, { start, isFromSave }: Pick<Run, "start" | "isFromSave">): Blob {
  return isFromSave && save ? save : new Blob(streets ? [start, "\n", streets] : [start]);
}

function cannotOpen(name: string, { position, message }: Problem): void {
  notify(`Cannot open ${name}: ${position ? `it is not a save, a map or a scenario (line ${position[0]}: ${message})` : message}.`);
}
