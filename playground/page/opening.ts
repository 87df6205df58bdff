// Builds a town in a worker of its own, where a bad file cannot harm the one on show.

import { Engine } from "./engine.js";
import type { About, Problem } from "./protocol.js";
import { Wait } from "./waiting.js";
import { stem } from "./words.js";

export interface Opened {
  problems: Problem[];
  /** None if there are errors. */
  town?: { engine: Engine; about: About; streets?: Blob; notes: string[] };
}

let latest: Wait | undefined;

/** Gives nothing if it is cancelled, as it is by the next opening. */
export function openFile(compiled: WebAssembly.Module, name: string, file: Blob): Promise<Opened | undefined> {
  latest?.cancel();
  let engine = new Engine(compiled);
  const open = async (wait: Wait): Promise<Opened> => {
    latest = wait;
    wait.show(`Building the city of ${name}`);
    let [answer, streets] = await engine.exchange("open", {}, await file.arrayBuffer());
    let [notes, scenario]: [string[], ArrayBuffer?] = [[]];
    if (answer.isMap) {
      wait.show(`Step 1 of 2: reading the map ${name}`);
      [notes, scenario] = await engine.exchange("import", { title: stem(name) }, await file.arrayBuffer());
      // A module never gives memory back, and a map takes more than its town.
      engine.stop();
      engine = new Engine(compiled);
      wait.show("Step 2 of 2: building its city");
      [answer, streets] = await engine.exchange("open", {}, scenario);
    }
    const { about, problems } = answer;
    if (!about) return { problems };
    // As the editor will give it back.
    about.text = about.text.replace(/\r\n?/g, "\n");
    return { problems, town: { engine, about, notes, streets: streets.byteLength > 0 ? new Blob([streets]) : undefined } };
  };
  const settle = (opened?: Opened) => {
    if (!opened?.town) engine.stop();
    if (opened) latest = undefined;
    return opened;
  };
  return Wait.during(open).then(settle, ({ message }: Error) => settle({ problems: [{ isError: true, message }] }));
}
