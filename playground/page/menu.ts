// The menu of scenarios and kept work. It is made of buttons: a `select` would take typed shortcuts for a choice.

import type { Desk } from "./desk.js";
import { ask, byId, el } from "./dom.js";
import type { Description } from "./protocol.js";
import type { Kept } from "./shelf.js";
import { counted } from "./words.js";

export interface Example extends Description {
  file: string;
  text: string;
}

const when = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export const openExample = (desk: Desk, { file, text }: Example) => desk.open(file, new Blob([text]), true);

function summary({ runs, text, time }: Kept): string {
  const steps = Math.max(0, ...runs.map(({ steps }) => steps.length));
  const parts = [runs.length > 1 && counted(runs.length, "run"), steps > 0 && counted(steps, "change"), text !== undefined && "a draft of the text"];
  return [`Edited ${when.format(time)}`, ...parts.filter(Boolean)].join(" · ");
}

export function setUpMenu(examples: Example[], desk: Desk): void {
  const menu = byId("menu");
  const entry = (title: string, tag: string, more: string, open: () => void) => {
    const button = el("button", { class: "entry", "data-file": tag }, el("b", {}, title), el("small", {}, tag), el("span", {}, more));
    button.onclick = () => (menu.hidePopover(), open());
    return button;
  };
  byId("examples").append(...examples.map((it) => entry(it.title ?? it.file, it.file, it.question ?? "", () => openExample(desk, it))));

  menu.addEventListener("beforetoggle", async ({ newState }) => {
    if (newState !== "open") return;
    byId("drafts").replaceChildren();
    const rows = (await desk.shelf.all()).map((slot) => {
      const [key, kept] = slot;
      const discard = el("button", { "aria-label": `Discard your work on ${kept.name}` }, "Discard");
      const question = [`Discard your work on ${kept.name}?`, "Its runs and its edits cannot be brought back.", "Discard"] as const;
      discard.onclick = async () => (await ask(...question)) && desk.discard(key, () => openExample(desk, examples[0]));
      return el("div", { class: "group" }, entry(kept.name, key === desk.shelf.currentKey ? "open now" : "", summary(kept), () => desk.resume(slot)), discard);
    });
    byId("drafts").replaceChildren(...rows);
  });
}
