// The menu of scenarios and drafts. It is made of buttons: a `select` would take typed shortcuts for a choice.

import { ask, byId, el } from "./dom.js";
import type { Draft, Drafts } from "./drafts.js";
import type { Description } from "./protocol.js";

export interface Example {
  file: string;
  text: string;
}

interface Host {
  describe(text: string): Description;
  openExample(example: Example): void;
  openDraft(draft: [string, Draft]): void;
}

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function setUpMenu(examples: Example[], drafts: Drafts, host: Host): void {
  const menu = byId("menu");
  const entry = (title: string, file: string, more: string, open: () => void) => {
    const button = el("button", { class: "entry", "data-file": file }, el("b", {}, title), el("small", {}, file), el("span", {}, more));
    button.onclick = () => (menu.hidePopover(), open());
    return button;
  };

  const listDrafts = async () => {
    byId("drafts").replaceChildren();
    const rows = (await drafts.all()).map((draft) => {
      const [key, { name, time }] = draft;
      const discard = el("button", { "aria-label": `Discard the draft of ${name}` }, "Discard");
      discard.onclick = async () => (await ask(`Discard the draft of ${name}?`, "It cannot be brought back.", "Discard")) && drafts.discard(key);
      return el("div", { class: "group" }, entry("Draft", name, `Edited ${when.format(time)}`, () => host.openDraft(draft)), discard);
    });
    byId("drafts").replaceChildren(...(rows.length > 0 ? [el("h2", {}, "Your drafts")] : []), ...rows);
  };

  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    void listDrafts();
    if (byId("examples").hasChildNodes()) return;
    for (const example of examples) {
      const { title, question } = host.describe(example.text);
      byId("examples").append(entry(title ?? example.file, example.file, question ?? "", () => host.openExample(example)));
    }
  });
}
