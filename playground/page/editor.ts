// The scenario's text, with each problem at its line.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { byId, el } from "./dom.js";
import type { Problem } from "./protocol.js";

interface Host {
  run(): void;
  apply(text: string): void;
  edited(text: string): void;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(host: Host) {
    const keys = [
      { key: "Mod-Enter", run: () => (host.run(), true) },
      { key: "Mod-s", run: () => (host.apply(this.text), true) },
    ];
    this.extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...keys, ...defaultKeymap, ...historyKeymap]),
      StreamLanguage.define(toml),
      oneDark,
      placeholder("No scenario. Definitions that you type here can be applied to the city."),
      EditorView.contentAttributes.of({ "aria-label": "Scenario text" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && host.edited(this.text)),
    ];
    this.view = new EditorView({ parent: byId("code"), extensions: this.extensions });
    byId("run").onclick = () => host.run();
    byId("apply").onclick = () => host.apply(this.text);
    byId("edit").onclick = () => this.reveal(byId("editor").hidden);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts a fresh history. Else an undo would write the text before this one into its draft. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  /** Changes the text as an edit would, so that Ctrl+Z brings the other back. */
  replace(text: string): void {
    if (text === this.text) return;
    const { head } = this.view.state.selection.main;
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, selection: { anchor: Math.min(head, text.length) } });
    this.showProblems([]);
  }

  /** Says what applying the text did. */
  report(lines: string[]): void {
    byId("problems").prepend(...lines.map((line) => el("li", {}, line)));
  }

  showProblems(problems: Problem[]): void {
    const marks = problems.map((problem) => this.mark(problem));
    this.view.dispatch(setDiagnostics(this.view.state, marks));
    byId("problems").replaceChildren(
      ...problems.map(({ position }, n) => {
        const jump = el("button", { class: "link" }, position ? `Line ${position[0]}` : "Scenario");
        jump.onclick = () => this.goTo(marks[n].from);
        return el("li", { class: marks[n].severity }, jump, ` ${marks[n].severity}: ${marks[n].message}`);
      }),
    );
    const error = marks.find(({ severity }) => severity === "error");
    if (marks.length > 0) this.reveal(true);
    if (error) this.goTo(error.from);
  }

  reveal(isShown: boolean): void {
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
