// Starts the page: the first town, links, the shortcuts and the frame loop.

import { Desk } from "./desk.js";
import { byId, inform, notify } from "./dom.js";
import { setUpFiles } from "./files.js";
import { type Example, setUpMenu } from "./menu.js";

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot load ${path}: status ${response.status}`);
  return response;
}

window.onerror = (message) => notify(`The playground failed: ${message}`);
window.onunhandledrejection = ({ reason }) => notify(`The playground failed: ${reason}`);

const desk = new Desk(await WebAssembly.compile(await (await fetched("playground.wasm")).arrayBuffer()));
const examples = (await (await fetched("scenarios.json")).json()) as Example[];

const [demo, draft] = [examples[0], await desk.drafts.ofThisTab()];
await (draft ? desk.open(draft[1].name, draft[1].text, draft) : desk.open(demo.file, demo.text));
// A draft with errors builds no town.
if (!desk.bench) await desk.standIn(demo.file, demo.text);
if (!draft && (await desk.drafts.all()).length > 0) inform("Your drafts are in the menu of scenarios.");

setUpFiles(desk);
setUpMenu(examples, desk.drafts, {
  describe: (text) => desk.bench!.town.module.ask("describe", { text }),
  openExample: ({ file, text }) => desk.open(file, text),
  openDraft: (draft) => desk.open(draft[1].name, draft[1].text, draft),
});
byId("notice-close").onclick = () => notify();
window.onbeforeunload = (event) => {
  if (desk.bench?.hasUnsavedChanges) event.preventDefault();
};

document.onclick = ({ target }) => {
  const link = (target as Element).closest<HTMLElement>("[data-id]");
  if (!link) return;
  desk.bench?.visit(link.dataset.id!);
  // A link in the explanation has gone with it, and would take the focus along.
  if (!link.isConnected) byId("explanation").focus({ preventScroll: true });
};

const SHORTCUTS: Record<string, () => void> = {
  p: () => byId("play").click(),
  d: () => byId("day").click(),
  // Not through the button, which stays disabled until the frame after a change.
  u: () => desk.bench?.undo(),
  e: () => byId("edit").click(),
  m: () => byId("map").focus(),
  "/": () => byId("search").focus(),
};
document.onkeydown = (event) => {
  const [target, shortcut] = [event.target as Element, SHORTCUTS[event.key.toLowerCase()]];
  if (!shortcut || target.closest("input[type=search], [contenteditable], dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A typed number counts only once its field is left, and a shortcut does not leave it.
  if (target.matches("input[type=number]")) target.dispatchEvent(new Event("change"));
  shortcut();
};

let lastFrame = performance.now();
function frame(now: number): void {
  requestAnimationFrame(frame);
  desk.bench?.frame(now, now - lastFrame);
  lastFrame = now;
}
requestAnimationFrame(frame);
document.body.classList.add("ready");
