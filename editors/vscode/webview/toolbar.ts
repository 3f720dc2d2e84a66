/** What the preview's buttons do. */

import type { Overlays } from "../src/shared/messages";
import type { Control } from "./controls";
import { chooseImage } from "./framePicker";
import { ask, showNotice } from "./page";
import type { Parts } from "./parts";
import type { Tool } from "./toolbox";

const CTRL = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl+";

/** In a game, an undo takes a move back, and leaves the level alone. */
export async function stepHistory({ player, marquee, painter }: Parts, direction: "undo" | "redo"): Promise<void> {
  if (player.isPlaying) return player.step(direction === "undo" ? -1 : 1);
  await painter.finish();
  marquee.drop();
  showNotice("");
  await ask("history", direction);
}

export function buildToolbar(parts: Parts): void {
  const { controls, stage, toolbox, marquee, player, strip, palette } = parts;
  const action = (
    label: string,
    icon: string,
    key: string | undefined,
    run: () => unknown,
    isEnabled = () => true,
  ): Control => ({
    kind: "action",
    ...{ label, icon, key, run, isEnabled },
  });
  const tool = (label: string, icon: string, key: string, name: Tool): Control => ({
    kind: "tool",
    ...{ label, icon, key },
    isOn: () => toolbox.tool === name,
    run: () => {
      player.stop();
      toolbox.choose(name);
    },
  });
  const mirror = (label: string, icon: string, key: string, axis: "x" | "y"): Control => ({
    kind: "mode",
    ...{ label, icon, key },
    isOn: () => stage.mirrors[axis],
    run: () => {
      stage.mirrors[axis] = !stage.mirrors[axis];
      stage.redrawOverlay();
    },
  });
  const isEditing = () => !player.isPlaying;
  const canPlay = () => stage.grid?.board.movement !== "none";
  const overlay = (label: string, icon: string, key: string, name: keyof Overlays): Control => ({
    kind: "mode",
    ...{ label, icon, key, isEnabled: canPlay },
    isOn: () => stage.overlays[name],
    run: () => ask("overlays", { ...stage.overlays, [name]: !stage.overlays[name] }),
  });
  const turn = (label: string, icon: string, key: string, command: string) =>
    action(label, icon, key, () => marquee.edit(command, { region: stage.selection }), isEditing);

  controls.add("toolbar", "History", [
    action("Undo", "discard", `${CTRL}Z`, () => stepHistory(parts, "undo")),
    action("Redo", "redo", `${CTRL}Shift+Z`, () => stepHistory(parts, "redo")),
  ]);
  controls.add("toolbar", "Tool", [
    tool("Select", "screen-full", "M", "select"),
    tool("Brush", "edit", "B", "brush"),
    tool("Eraser", "eraser", "E", "eraser"),
    tool("Line", "chrome-minimize slanted", "I", "line"),
    tool("Room", "chrome-maximize", "O", "outline"),
    tool("Block", "table", "X", "block"),
    tool("Flood", "paintcan", "G", "flood"),
  ]);
  controls.add("toolbar", "Mirrors", [
    mirror("Mirror left and right", "split-horizontal", "H", "x"),
    mirror("Mirror top and bottom", "split-vertical", "V", "y"),
  ]);
  controls.add("toolbar", "Turn the selection, or else the board", [
    turn("Flip left to right", "arrow-both", "[", "flipX"),
    turn("Flip top to bottom", "arrow-both upright", "]", "flipY"),
    turn("Rotate clockwise", "refresh", "T", "rotate"),
  ]);
  controls.add("toolbar", "Show", [
    overlay("Route", "milestone", "R", "route"),
    overlay("Unreachable", "circle-slash", "U", "unreachable"),
    {
      kind: "mode",
      ...{ label: "Roles in place of images", icon: "symbol-misc", key: "Y" },
      isEnabled: () => stage.hasImages,
      isOn: () => stage.art.isOff,
      run: () => {
        stage.toggleImages();
        palette.refresh();
        strip.forget();
      },
    },
  ]);
  const hasLegend = () => isEditing() && Boolean(stage.grid?.board.config);
  controls.add("tile-buttons", "The chosen tile", [
    action(
      "Change the tile's role",
      "tag",
      undefined,
      () => palette.chosen && ask("chooseRole", palette.chosen.value),
      hasLegend,
    ),
    action(
      "Change the tile's image",
      "file-media",
      undefined,
      () => palette.chosen && chooseImage(palette.chosen),
      hasLegend,
    ),
  ]);
  controls.add("toolbar", "Play", [
    action("Play solution", "play", "P", () => {
      player.watchSolution();
    }),
    action("Play live", "game", "L", () => player.startLive()),
    action("Play from the cursor", "debug-continue", "J", () => player.startLive(stage.cursor ?? null)),
  ]);

  const isInPack = () => isEditing() && stage.grid?.board.isPack === true;
  controls.add("pack-buttons", "Pack", [
    action("Add board", "add", "N", () => strip.addBoard(), isInPack),
    action("Copy board", "copy", "C", () => strip.edit("copyBoard", {}), isInPack),
    action("Delete board", "trash", undefined, () => strip.edit("deleteBoard", {}), isInPack),
  ]);
  controls.add("zoom", "Zoom", [
    action("Zoom out", "zoom-out", "-", stage.zoom.bind(stage, -1)),
    action("Fit the board", "screen-normal", "F", stage.fit.bind(stage)),
    action("Zoom in", "zoom-in", "+", stage.zoom.bind(stage, 1)),
  ]);
}
