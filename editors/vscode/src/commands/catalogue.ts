/** The server lists its edits. Only the commands whose results the extension shows are listed here. */

import type { Entry, Key } from "../server/protocol";
import type { Server } from "../server/server";

const MOVES: Key = {
  name: "moves",
  kind: "text",
  prompt: "Up, Down, Left, Right, or a run of letters such as ddrru",
  choices: [],
};
const LANGUAGE: Key = {
  name: "language",
  kind: "choice",
  prompt: "the language to paste into",
  choices: ["java", "python", "c", "json"],
};

export class Catalogue {
  private constructor(private readonly edits: Entry[]) {}

  static async of(server: Server): Promise<Catalogue> {
    return new Catalogue((await server.request("catalogue", {})).edits);
  }

  isEdit(command: string): boolean {
    return this.edits.some((entry) => entry.command === command);
  }

  entry(command: string): Entry {
    const queries: Entry[] = [
      { command: "gridls.getValue", title: "Get value", keys: this.keys("x", "y") },
      { command: "gridls.findValue", title: "Find value", keys: this.keys("value") },
      { command: "gridls.copyAs", title: "Copy the board", keys: [LANGUAGE] },
      { command: "gridls.playback", title: "Play moves", keys: [MOVES] },
    ];
    return [...this.edits, ...queries].find((entry) => entry.command === command) ?? { command, title: "", keys: [] };
  }

  /** The keys of those names, as the edits ask for them. */
  keys(...names: string[]): Key[] {
    const all = this.edits.flatMap(({ keys }) => keys);
    return names.flatMap((name) => all.find((key) => key.name === name) ?? []);
  }
}
