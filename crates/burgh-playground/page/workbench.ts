// One town on the page: its views, the selection, and what each frame does for them.

import type { Id } from "burgh";
import { Charts } from "./charts.js";
import type { Clock } from "./clock.js";
import { Controls } from "./controls.js";
import { byId, setText } from "./dom.js";
import { explain } from "./inspector.js";
import { TownMap } from "./map.js";
import { setUpSearch } from "./search.js";
import type { Town } from "./town.js";

/** How often the words beside the map follow a running city. */
const PANEL_INTERVAL_MS = 300;

export class Workbench {
  private readonly charts: Charts;
  private readonly controls: Controls;
  private readonly map: TownMap;
  private selected?: Id;
  private written = { revision: -1, at: 0 };

  constructor(readonly town: Town) {
    this.charts = new Charts(town);
    this.controls = new Controls(town);
    this.map = new TownMap(town, (id) => this.select(id));
    setUpSearch(town);
    this.writePanels();
  }

  dispose(): void {
    this.charts.dispose();
    this.map.dispose();
  }

  select(id: Id | undefined): void {
    this.selected = id;
    this.map.select(id);
    explain(this.town, id);
    setText(byId("announcement"), byId("explanation").innerText);
  }

  frame(clock: Clock, now: number, elapsedMs: number): void {
    clock.run(this.town, elapsedMs, (tick) => this.charts.reach(tick));
    const isDue = !clock.isRunning || now - this.written.at > PANEL_INTERVAL_MS;
    if (isDue && this.written.revision !== this.town.revision) this.writePanels();
    else this.charts.frame();
    this.map.frame(now);
  }

  private writePanels(): void {
    this.controls.refresh(this.charts.reading);
    explain(this.town, this.selected);
    this.written = { revision: this.town.revision, at: performance.now() };
  }
}
