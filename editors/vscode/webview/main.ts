import type { Board } from "../src/shared/level";
import type { Overlays, ToPreview } from "../src/shared/messages";
import { listenToKeyboard } from "./keyboard";
import { Marquee } from "./marquee";
import { element, onClick, post, showNotice } from "./page";
import { Painter } from "./painter";
import { Palette } from "./palette";
import { Player } from "./player";
import { listenToPointer } from "./pointer";
import { showSummary } from "./readout";
import { Stage } from "./stage";
import { Toolbox } from "./toolbox";

const stage = new Stage();
const toolbox = new Toolbox(stage);
const palette = new Palette(stage, toolbox.resumePainting.bind(toolbox));
const player = new Player(stage);
const painter = new Painter(stage, palette, toolbox, player);
const marquee = new Marquee(stage);
let shownUri = "";
let overlays: Overlays = { route: false, unreachable: false };

function showBoard(uri: string, board: Board): void {
  const before = stage.grid?.board;
  const isAnother = uri !== shownUri || board.board !== before?.board;
  if (isAnother || board.version !== before.version || board.format !== before.format) {
    player.stop();
    showNotice("");
  }
  if (isAnother || board.movement === "none") {
    stage.route = [];
    stage.unreachable = [];
  }
  if (isAnother) {
    painter.cancel();
    marquee.drop();
    palette.choose(undefined);
    stage.fit();
  }
  shownUri = uri;
  element("nothing").hidden = true;
  element("level").hidden = false;
  element("play-bar").hidden = board.movement === "none";
  element("live").hidden = element("moves").hidden = !board.takesInput;
  stage.setBoard(board);
  palette.refresh();
  showSummary(board);
}

function showNothing(reason: string): void {
  player.stop();
  shownUri = "";
  element("nothing").textContent = reason;
  element("nothing").hidden = false;
  element("level").hidden = true;
}

function showOverlays(wanted: Overlays): void {
  if (overlays.route && !wanted.route) showNotice("");
  overlays = wanted;
  for (const name of ["route", "unreachable"] as const) {
    element(name).ariaPressed = String(overlays[name]);
    if (!overlays[name]) stage[name] = [];
  }
  stage.redrawAll();
}

function receive(message: ToPreview): void {
  switch (message.type) {
    case "board":
      showBoard(message.uri, message.board);
      break;
    case "nothing":
      showNothing(message.reason);
      break;
    case "cursor":
      // An edit pushes the text cursor on, and the pen must not follow it.
      if (stage.strokes.length === 0) stage.setCursor(message.cell ?? undefined);
      break;
    case "overlays":
      showOverlays(message.overlays);
      break;
    case "route":
      stage.route = message.path;
      if (!stage.game) showNotice(message.message, message.isSolved ? "good" : "bad");
      stage.redrawAll();
      break;
    case "unreachable":
      stage.unreachable = message.runs;
      stage.redrawAll();
      break;
    case "searching":
      player.stop();
      showNotice("Looking for a solution…");
      break;
    case "watch":
      player.watch(message.playback);
      break;
    case "startLive":
      player.startLive();
      break;
    case "live":
      player.beginLive(message.game);
      break;
    case "turn":
      player.takeTurn(message.turn);
      break;
    case "takenBack":
      player.takeBack(message.changes);
      break;
    case "winnable":
      player.setWinnable(message.winnable);
      break;
    case "strokeDone":
      painter.settleOne();
      break;
    case "refusal":
      player.refused();
      showNotice(message.message, "bad");
  }
}

listenToPointer(stage, palette, painter, toolbox, marquee);
listenToKeyboard(stage, palette, painter, player, marquee);
onClick("fit", stage.fit.bind(stage));
onClick("zoom-in", stage.zoom.bind(stage, 1));
onClick("zoom-out", stage.zoom.bind(stage, -1));
for (const name of ["route", "unreachable"] as const) {
  onClick(name, () => {
    post({ type: "overlays", overlays: { ...overlays, [name]: !overlays[name] } });
  });
}
new MutationObserver(() => {
  stage.changeTheme();
  palette.refresh();
}).observe(document.body, { attributes: true });
window.addEventListener("message", (event: MessageEvent<ToPreview>) => {
  receive(event.data);
});
post({ type: "ready" });
