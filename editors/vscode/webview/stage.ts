import type { Board, Cell, Flight, Mark, Region, Run, Tile, Wall } from "../src/shared/level";
import type { Overlays } from "../src/shared/messages";
import { Art } from "./draw/art";
import { Bitmap } from "./draw/bitmap";
import { drawBoard, drawCursor, drawFrame, drawMirrors, drawMoved } from "./draw/board";
import { Brush } from "./draw/brush";
import { drawGame } from "./draw/game";
import { drawRulers } from "./draw/rulers";
import { readTheme } from "./draw/theme";
import { drawLitWalls, drawWalls } from "./draw/walls";
import { Grid } from "./grid";
import { element, elementOf } from "./page";
import { placeMessages, showReadout } from "./readout";
import type { Replay } from "./replay";
import { Viewport } from "./viewport";

const ZOOM_STEP = 1.5;

/** What is on show, and the two canvases that show it. After changing a field, call a `redraw` method. */
export class Stage {
  readonly element = element("stage");
  readonly view = new Viewport();
  readonly art = new Art();
  theme = readTheme();
  grid: Grid | undefined;
  unreachable: Run[] = [];
  route: Cell[] = [];
  /** Under physics, the route is drawn from this. */
  flight: Flight | undefined;
  cursor: Cell | undefined;
  hovered: Cell | undefined;
  overlays: Overlays = { route: false, unreachable: false };
  /** The stroke under way, drawn ahead of the text. */
  traced: { cells: Cell[]; tile: Tile | undefined } | undefined;
  /** The wall under the pointer, or those of a drag. */
  litWalls: Wall[] = [];
  selection: Region | undefined;
  /** Where a drag would put the selection, with its cells; or the size that it would give the board. */
  ghost: Region | undefined;
  isGhostFilled = false;
  readonly mirrors = { x: false, y: false };
  game: { replay: Replay; fraction: number } | undefined;

  /** As the server gave it. */
  private board: Board | undefined;
  private bitmap: Bitmap | undefined;
  private isBoardStale = true;
  private isFrameRequested = false;

  constructor() {
    new ResizeObserver(() => {
      if (this.element.clientWidth === 0) return;
      this.view.setCanvas(this.element.clientWidth, this.element.clientHeight);
      this.redrawAll();
    }).observe(this.element);
  }

  setBoard(board: Board, marks: Mark[]): void {
    this.board = board;
    this.grid = new Grid(this.art.dress(board), marks);
    this.bitmap = undefined;
    this.view.setBoard(this.grid.columns, this.grid.rows);
    this.redrawAll();
  }

  get hasImages(): boolean {
    return this.board?.palette.some(({ image }) => image) ?? false;
  }

  toggleImages(): void {
    this.art.isOff = !this.art.isOff;
    if (this.board) this.setBoard(this.board, this.grid?.marks ?? []);
  }

  changeTheme(): void {
    this.theme = readTheme();
    this.bitmap = undefined;
    this.redrawAll();
  }

  setCursor(cell: Cell | undefined): void {
    this.cursor = cell;
    this.hovered = undefined;
    this.follow(cell);
  }

  follow(cell: Cell | undefined): void {
    if (cell && this.view.reveal(cell)) this.redrawAll();
    else this.redrawOverlay();
  }

  /** Keeps a platformer's player in the middle, and near enough to be seen. */
  track(cell: Cell): void {
    if (this.view.track(cell)) this.redrawAll();
    else this.redrawOverlay();
  }

  fit(): void {
    this.view.fit();
    this.redrawAll();
  }

  /** About the cursor, which is what the user is looking at. */
  zoom(steps: number): void {
    const cell = this.cursor ?? this.view.visible().from;
    this.view.reveal(cell);
    this.view.zoom(ZOOM_STEP ** steps, this.view.left(cell.x), this.view.top(cell.y));
    this.view.reveal(cell);
    this.redrawAll();
  }

  redrawAll(): void {
    this.isBoardStale = true;
    this.redrawOverlay();
  }

  redrawOverlay(): void {
    if (this.isFrameRequested) return;
    this.isFrameRequested = true;
    requestAnimationFrame(() => {
      this.isFrameRequested = false;
      if (this.grid) this.draw(this.grid);
    });
  }

  private draw(grid: Grid): void {
    const { game, theme } = this;
    if (this.isBoardStale) {
      this.bitmap ??= new Bitmap(grid, theme);
      drawBoard(this.blank("board", grid), this.bitmap, {
        unreachable: this.unreachable,
        route: game ? [] : this.route,
        flight: this.flight,
      });
      this.isBoardStale = false;
    }
    const brush = this.blank("overlay", grid);
    for (const cell of this.traced?.cells ?? []) brush.tile(cell, this.traced?.tile);
    // Tiles on the overlay would hide the walls beside them.
    if (this.traced) drawWalls(brush);
    if (!game) drawLitWalls(brush, this.litWalls);
    if (!game) drawMirrors(brush, this.mirrors);
    if (this.ghost && this.selection && this.isGhostFilled) drawMoved(brush, this.selection, this.ghost);
    const frame = this.ghost ?? this.selection;
    if (frame && !game) drawFrame(brush, frame);
    if (game) drawGame(brush, game.replay, game.fraction);
    else if (this.cursor) drawCursor(brush, this.cursor);
    if (this.hovered) brush.outline(this.hovered, 1, theme.foreground, 1);
    const current = this.hovered ?? (game ? (game.replay.lastStep ?? game.replay.playback.start) : this.cursor);
    drawRulers(brush, current);
    placeMessages(grid, this.view);
    showReadout(grid, current, game !== undefined && !this.hovered);
  }

  private blank(id: string, grid: Grid): Brush {
    const canvas = elementOf(id, HTMLCanvasElement);
    const context = canvas.getContext("2d");
    if (!context) throw new Error("This window cannot draw on a canvas.");
    const width = Math.round(this.view.width * devicePixelRatio);
    const height = Math.round(this.view.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    return new Brush(context, grid, this.view, this.theme, this.art);
  }
}
