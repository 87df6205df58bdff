// Starts the page: the first town, links, the shortcuts and the frame loop.

import { Desk } from "./desk.js";
import { byId, inform, notify, setText } from "./dom.js";
import { setUpDownloads } from "./downloads.js";
import { Engine } from "./engine.js";
import { setUpFiles } from "./files.js";
import { isWorthKeeping } from "./history.js";
import { type Example, openExample, setUpMenu } from "./menu.js";

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot load ${path}: status ${response.status}`);
  return response;
}

window.onerror = (message) => notify(`The playground failed: ${message}`);
window.onunhandledrejection = ({ reason }) => notify(`The playground failed: ${reason}`);

const compiled = await WebAssembly.compile(await (await fetched("playground.wasm")).arrayBuffer());
const examples = (await (await fetched("scenarios.json")).json()) as Example[];
const [desk, reader] = [new Desk(compiled), new Engine(compiled)];
for (const example of examples) Object.assign(example, await reader.ask("read", { text: example.text }));
reader.stop();

setUpFiles(desk);
setUpDownloads(desk);
setUpMenu(examples, desk);
byId("notice-close").onclick = () => notify();
window.onbeforeunload = (event) => {
  if (desk.shelf.hasFailed && isWorthKeeping(desk.work)) event.preventDefault();
};

document.onclick = ({ target }) => {
  const link = (target as Element).closest<HTMLElement>("[data-id]");
  if (!link) return;
  // A link in the explanation goes with it, and would take the focus along.
  if (link.closest("#explanation")) byId("explanation").focus({ preventScroll: true });
  void desk.bench?.visit(link.dataset.id!);
};

const SHORTCUTS: Record<string, () => void> = {
  p: () => byId("play").click(),
  d: () => byId("day").click(),
  // Not through the buttons, which stay disabled until the frame after a change.
  u: () => desk.bench?.undo(),
  r: () => desk.bench?.redo(),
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
  desk.bench?.frame(now - lastFrame);
  lastFrame = now;
}
requestAnimationFrame(frame);

const slot = await desk.shelf.ofThisTab();
await (slot ? desk.resume(slot) : openExample(desk, examples[0]));
// It was cancelled, or failed.
if (desk.work.name === "") setText(byId("title"), "Choose a scenario");
if (!slot && (await desk.shelf.all()).length > 0) inform("Your earlier work is in the menu of scenarios.");
document.body.classList.add("ready");
