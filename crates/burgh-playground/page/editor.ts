// The scenario's text, with each problem at its line.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { byId, download, el } from "./dom.js";
import type { Problem } from "./town.js";

export class Editor {
  private readonly view: EditorView;

  constructor(run: (text: string) => void) {
    const runText = () => (run(this.text), true);
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([{ key: "Mod-Enter", run: runText }, ...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      oneDark,
      EditorView.contentAttributes.of({ "aria-label": "Scenario text" }),
    ];
    this.view = new EditorView({ parent: byId("code"), extensions });
    byId("run").onclick = runText;
    byId("download-scenario").onclick = () => download("scenario.toml", this.text);
    byId("edit").onclick = () => this.reveal(byId("editor").hidden);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Undo brings back the text that this replaces. */
  show(text: string, problems: Problem[]): void {
    if (text !== this.text) this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    const marks = problems.map((problem) => this.mark(problem));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    byId("problems").replaceChildren(
      ...problems.map(({ position }, n) => {
        const jump = el("button", { class: "link" }, position ? `Line ${position[0]}` : "Scenario");
        jump.onclick = () => this.goTo(marks[n].from);
        return el("li", { class: marks[n].severity }, jump, ` ${marks[n].severity}: ${marks[n].message}`);
      }),
    );
    if (marks.length === 0) return;
    this.reveal(true);
    this.goTo(marks[0].from);
  }

  private reveal(isShown: boolean): void {
    byId("editor").hidden = !isShown;
    byId("edit").ariaExpanded = `${isShown}`;
    if (isShown) this.view.focus();
  }

  private goTo(offset: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(offset, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }

  private mark({ isError, message, help, position }: Problem): Diagnostic {
    const [{ doc }, [lineNumber, column]] = [this.view.state, position ?? [1, 1]];
    const line = doc.line(Math.min(lineNumber, doc.lines));
    // A column counts characters, and an offset UTF-16 units.
    const from = line.from + [...line.text].slice(0, column - 1).join("").length;
    return { from, to: line.to, severity: isError ? "error" : "warning", message: help ? `${message} (${help})` : message };
  }
}
