import type { Board, Findings, Member } from "../src/shared/level";
import type { Overlays, ToPreview } from "../src/shared/messages";
import { nearestCell } from "../src/shared/region";
import { listenToKeyboard } from "./keyboard";
import { ask, element, inTurn, onClick, showNotice, takeAnswer, tell } from "./page";
import { createParts } from "./parts";
import { listenToPointer } from "./pointer";
import { showSummary, showVerdict } from "./readout";
import { buildToolbar } from "./toolbar";

const parts = createParts();
const { stage, player, painter, marquee, palette, strip, controls } = parts;

function showBoard(board: Board, pack: Member[]): void {
  const before = stage.grid?.board;
  const isAnother = board.board !== before?.board || board.boards !== before.boards;
  if (isAnother || board.version !== before.version || board.format !== before.format) {
    player.stop();
    showNotice("");
  }
  if (isAnother || board.movement === "none") {
    stage.route = [];
    stage.unreachable = [];
  }
  if (isAnother) {
    stage.cursor = undefined;
    painter.cancel();
    if (stage.selection) marquee.drop();
    showVerdict(undefined);
    stage.fit();
  }
  element("nothing").hidden = true;
  element("level").hidden = false;
  // The old marks stand until the new ones come, so that they do not flicker.
  stage.setBoard(board, isAnother ? [] : (stage.grid?.marks ?? []));
  stage.cursor &&= nearestCell(stage.cursor, board);
  palette.refresh();
  controls.refresh();
  strip.show(board, pack);
  showSummary(board);
  showImages(board).catch(() => undefined);
}

/** If they cannot be had, the roles' looks stand in. */
async function showImages(board: Board): Promise<void> {
  await stage.art.load(board);
  palette.refresh();
  stage.redrawAll();
}

function showFindings(findings: Findings): void {
  strip.showFindings(findings);
  if (stage.grid?.board.key !== findings.key) return;
  stage.grid.marks = findings.marks;
  showVerdict(findings.verdict);
  stage.redrawAll();
}

function showNothing(reason: string): void {
  player.stop();
  element("nothing").textContent = reason;
  element("nothing").hidden = false;
  element("level").hidden = true;
}

function showOverlays(overlays: Overlays): void {
  if (stage.overlays.route && !overlays.route) showNotice("");
  stage.overlays = overlays;
  for (const name of ["route", "unreachable"] as const) if (!overlays[name]) stage[name] = [];
  controls.refresh();
  stage.redrawAll();
}

function receive(message: ToPreview): void {
  switch (message.type) {
    case "answer":
      takeAnswer(message);
      break;
    case "board":
      showBoard(message.board, message.pack);
      break;
    case "findings":
      showFindings(message.findings);
      break;
    case "nothing":
      showNothing(message.reason);
      break;
    case "settingsChanged":
      strip.forget();
      break;
    case "cursor":
      stage.setCursor(message.cell ?? undefined);
      break;
    case "overlays":
      showOverlays(message.overlays);
      break;
    case "route":
      stage.route = message.path;
      stage.flight = message.flight;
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
      inTurn(player.watch.bind(player, message.playback));
      break;
    case "startLive":
      inTurn(() => player.startLive());
      break;
    case "refusal":
      showNotice(message.message, "bad");
  }
}

buildToolbar(parts);
listenToPointer(parts);
listenToKeyboard(parts);
onClick("set-up", () => {
  tell("setUp", null);
});
new MutationObserver(() => {
  stage.changeTheme();
  palette.refresh();
  strip.forget();
}).observe(document.body, { attributes: true });
window.addEventListener("message", (event: MessageEvent<ToPreview>) => {
  receive(event.data);
});
inTurn(() => ask("ready", null));
