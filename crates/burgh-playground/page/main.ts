// Starts the page: opening and saving, the shortcuts, and the frame loop.

import type { Id } from "burgh";
import { Clock } from "./clock.js";
import { byId, download, el, notify, setText } from "./dom.js";
import { Editor } from "./editor.js";
import { Town } from "./town.js";
import { Workbench } from "./workbench.js";

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`cannot load ${path}: status ${response.status}`);
  return response;
}

window.onerror = (message) => notify(`The playground failed: ${message}`);
window.onunhandledrejection = ({ reason }) => notify(`The playground failed: ${reason}`);

const module = await WebAssembly.compile(await (await fetched("playground.wasm")).arrayBuffer());
const scenarios = (await (await fetched("scenarios.json")).json()) as { file: string; text: string }[];
const menu = byId<HTMLSelectElement>("scenarios");
const clock = new Clock();
const editor = new Editor((text) => open("the edited scenario", text));
let bench: Workbench | undefined;

/** Shows a scenario or a save. If it has errors, the town on show stays as it is. */
async function open(label: string, file: string | Uint8Array): Promise<void> {
  document.body.ariaBusy = "true";
  const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
  const { town, problems } = await Town.open(module, bytes);
  notify();
  if (town) {
    const title = town.about.title ?? label;
    setText(byId("title"), title);
    document.title = `${title} · Burgh playground`;
    menu.selectedIndex = scenarios.findIndex(({ text }) => text === town.about.text) + 1;
    editor.show(town.about.text, problems);
    clock.play(false);
    bench?.dispose();
    bench = new Workbench(town);
  } else if (problems[0].position) {
    editor.show(new TextDecoder().decode(bytes), problems);
  } else {
    notify(`Cannot open ${label}: ${problems[0].message}.`);
  }
  document.body.ariaBusy = "false";
}

menu.append(el("option", { disabled: "" }, "Your own"), ...scenarios.map(({ file }) => el("option", {}, file)));
menu.onchange = () => {
  const { file, text } = scenarios[menu.selectedIndex - 1];
  return open(file, text);
};

const picker = byId<HTMLInputElement>("file");
byId("open").onclick = () => picker.click();
picker.onchange = async () => {
  const file = picker.files?.[0];
  // So that choosing the same file again is a change too.
  picker.value = "";
  if (file) await open(file.name, new Uint8Array(await file.arrayBuffer()));
};

byId("download").onclick = () => {
  if (!bench) return;
  const { city } = bench.town;
  download(`tick-${city.tick()}-hash-${city.hash().toString(16).padStart(16, "0")}.save`, bench.town.save());
};

document.onclick = ({ target }) => {
  const link = (target as Element).closest<HTMLElement>("[data-id]");
  if (!link) return;
  bench?.select(BigInt(link.dataset.id!) as Id);
  // A link in the explanation has gone with it, and would take the focus along.
  if (!link.isConnected) byId("explanation").focus();
};

const SHORTCUTS: Record<string, () => void> = {
  p: () => byId("play").click(),
  d: () => byId("day").click(),
  e: () => byId("edit").click(),
  m: () => byId("map").focus(),
  "/": () => byId("search").focus(),
};
document.onkeydown = (event) => {
  const takesText = (event.target as Element).closest("input[type=search], select, [contenteditable]");
  const shortcut = SHORTCUTS[event.key.toLowerCase()];
  if (!shortcut || takesText || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  shortcut();
};

let lastFrame = performance.now();
function frame(now: number): void {
  requestAnimationFrame(frame);
  bench?.frame(clock, now, now - lastFrame);
  lastFrame = now;
}

await open(scenarios[0].file, scenarios[0].text);
requestAnimationFrame(frame);
