import { describe, expect, test } from "vitest";
import type { Board, Step, Tile } from "../src/shared/level";
import { Grid } from "../webview/grid";
import { Replay } from "../webview/replay";
import { Viewport } from "../webview/viewport";

const tile = (value: string): Tile => ({ value, name: null, role: "floor", color: "#000000", paintable: true });

test("a grid spans its declared size and the cells past it", () => {
  const rows = [
    [0, 1, 1, 3],
    [1, 1],
  ];
  const grid = new Grid({ width: 2, height: 3, palette: [tile("a"), tile("b")], rows } as Board);
  expect([grid.columns, grid.rows]).toEqual([4, 3]);
  expect([...grid.row(0)]).toEqual([0, 1, 1, 1]);
  expect(grid.tileAt({ x: 1, y: 1 })).toBeUndefined();
  expect(grid.tileAt({ x: 0, y: -1 })).toBeUndefined();
  expect([grid.contains({ x: 3, y: 0 }), grid.isPaintable({ x: 3, y: 0 })]).toEqual([true, false]);
});

test("a replay applies changes, takes them back, slides through cells and leaps between teleporters", () => {
  const at = (x: number) => ({ x, y: 0 });
  const change = (x: number, value: string) => ({ ...at(x), ...tile(value) });
  const steps: Step[] = [
    { move: "Right", outcome: "moved", ...at(2), path: [at(1), at(2)], changes: [change(1, "a")] },
    { move: "Right", outcome: "moved", ...at(9), path: [at(3), at(9)], changes: [change(1, "b"), change(3, "c")] },
  ];
  const replay = new Replay(
    { start: at(0), outcome: "unfinished", changes: [change(0, ".")], steps, winnable: false },
    undefined,
  );
  const shownAt = (step: number) => {
    replay.windTo(step);
    return [[...replay.changes].map(({ value }) => value).join(""), replay.position(0.75).x, replay.isStuck];
  };
  expect([99, 1, -1].map(shownAt)).toEqual([
    [".bc", 9, true],
    [".a", 3, false],
    [".", 1.5, false],
  ]);
});

describe("the viewport", () => {
  const fitted = () => {
    const view = new Viewport();
    view.setCanvas(600, 400);
    view.setBoard(1000, 1000);
    return view;
  };

  test("fits the whole board", () => {
    expect(fitted().visible()).toEqual({ from: { x: 0, y: 0 }, to: { x: 1000, y: 1000 } });
  });

  test("keeps a jump above the board clear of the ruler", () => {
    const view = fitted();
    view.setBoard(10, 10);
    expect(view.centre({ x: 0, y: -3 })[1]).toBe(view.top(0));
  });

  test("zooms about the pointer, and follows a cell that is out of sight", () => {
    const view = fitted();
    const cell = view.cellAt(200.1, 200.1);
    view.zoom(50, 200.1, 200.1);
    expect(view.cellAt(200.1, 200.1)).toEqual(cell);
    expect(view.reveal(cell)).toBe(false);
    expect(view.reveal({ x: 999, y: 999 })).toBe(true);
    expect(view.visible().to).toEqual({ x: 1000, y: 1000 });
  });

  test("cannot be panned off the board", () => {
    const view = fitted();
    view.pan(-1e6, 1e6);
    const { from, to } = view.visible();
    expect(to.x).toBeGreaterThan(from.x);
    expect(to.y).toBeGreaterThan(from.y);
  });
});
