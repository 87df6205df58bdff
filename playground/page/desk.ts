// The text and the town that are open, and the rule that nothing replaces either unasked.

import { ask, byId, notify, painted, setText } from "./dom.js";
import { type Draft, Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { Town } from "./town.js";
import { timeOfDay } from "./words.js";
import { Workbench } from "./workbench.js";

export const TEXT_OF_A_SAVE = "This is the text that the saved city began with. What controls, tools or commands changed since is only in the save.";

export class Desk {
  readonly drafts = new Drafts();
  readonly editor: Editor;
  bench?: Workbench;
  /** The file that the text came from. */
  name = "";
  /** False while a file with errors is in the editor, and another town is on show. */
  isTextOfTown = true;
  private isEdited = false;

  constructor(private readonly compiled: WebAssembly.Module) {
    this.editor = new Editor({
      run: () => this.runAgain(),
      apply: () => this.apply(),
      edited: (text) => {
        this.isEdited = true;
        this.drafts.keep(this.name, text);
      },
    });
  }

  /** Opens a scenario, a save or a map. What is none of these changes nothing. */
  async open(name: string, file: string | Uint8Array, draft?: [string, Draft]): Promise<void> {
    const { town, problems } = await this.read(name, file);
    // An SVG has errors at a line too, but is not for the editor.
    const canBeMended = draft || (problems[0]?.position && /\.toml$/i.test(name));
    if (!town && !canBeMended) {
      const { position, message } = problems[0];
      return notify(`Cannot open ${name}: ${position ? `it is not a save, a map or a scenario (line ${position[0]}: ${message})` : message}.`);
    }
    if (!(await this.mayReplace(name, town !== undefined, draft !== undefined))) return;
    notify();
    [this.name, this.isEdited, this.isTextOfTown] = [name, draft !== undefined, town !== undefined];
    this.drafts.turnTo(draft);
    this.editor.load(town?.about.text ?? (typeof file === "string" ? file : new TextDecoder().decode(file)));
    this.editor.showProblems(problems);
    if (town?.about.isSave && town.about.text) this.editor.report([TEXT_OF_A_SAVE]);
    if (draft) this.editor.reveal(true);
    if (town) this.show(town);
  }

  /** Shows a town and leaves the text alone. */
  async standIn(name: string, text: string): Promise<void> {
    const { town } = await this.read(name, text);
    if (town) this.show(town);
  }

  private async read(name: string, file: string | Uint8Array): ReturnType<typeof Town.open> {
    document.body.ariaBusy = "true";
    try {
      // Opening blocks the page, so the page says so first.
      await painted();
      return await Town.open(this.compiled, name, typeof file === "string" ? new TextEncoder().encode(file) : file);
    } finally {
      document.body.ariaBusy = "false";
    }
  }

  private async mayReplace(name: string, replacesTown: boolean, isDraft: boolean): Promise<boolean> {
    const town = this.bench?.town;
    const losses = [
      !replacesTown && !isDraft && "It has errors, so it opens only in the editor, in place of this town's text.",
      this.isEdited && "Your edited text is replaced, and stays in the menu as a draft.",
      replacesTown && town?.isUnsaved && `The city, at ${timeOfDay(town.tick).toLowerCase()}, has not been saved and will be lost.`,
    ].filter(Boolean);
    return losses.length === 0 || ask(`Open ${name}?`, losses.join(" "), "Open");
  }

  private show(town: Town, earlier?: Workbench): void {
    const title = town.about.title ?? this.name;
    setText(byId("title"), title);
    document.title = `${title} · Burgh playground`;
    this.bench?.dispose();
    this.bench = new Workbench(town, { define: (tables) => this.define(tables), unapplied: () => this.unapplied() }, earlier);
  }

  private unapplied(): void {
    this.editor.showProblems([]);
    this.editor.report(["The edit that you applied is undone in the city, but is still in the text."]);
  }

  private define(tables: string[]): void {
    for (const table of tables) this.editor.addTable(table);
    this.apply();
  }

  private async runAgain(): Promise<void> {
    const { town, problems } = await this.read(this.name, this.editor.text);
    this.editor.showProblems(problems);
    if (!town) return;
    const loss = "What you changed with the controls and tools is not in the text, and will be lost. Download the scenario to keep it.";
    if (this.bench?.hasUnsavedChanges && !(await ask("Run from day 0?", loss, "Run"))) return;
    if (this.bench) town.series.follow(this.bench.town.series);
    notify();
    this.isTextOfTown = true;
    this.show(town, this.bench);
  }

  private apply(): void {
    if (!this.bench) return;
    const { problems, report, waiting = [] } = this.bench.town.apply(this.editor.text);
    this.editor.showProblems(problems);
    if (!report) return;
    const said = (label: string, names: string[]) => (names.length > 0 ? [`${label}: ${names.join(", ")}.`] : []);
    const done = [...said("Added", report.added), ...said("Changed", report.changed)];
    this.editor.report([
      ...(done.length > 0 || waiting.length > 0 ? done : ["No definition or setting differs from the city's."]),
      ...said("No longer in the text, but still in the city", report.missing),
      ...said("Only a run from day 0 takes in your changes to", waiting),
    ]);
  }
}
