import { Controls } from "./controls";
import { Marquee } from "./marquee";
import { Mason } from "./mason";
import { Painter } from "./painter";
import { Palette } from "./palette";
import { Player } from "./player";
import { Stage } from "./stage";
import { Strip } from "./strip";
import { Toolbox } from "./toolbox";

/** The parts of the preview, which the keys, the mouse and the toolbar all work. */
export function createParts() {
  const controls = new Controls();
  const refresh = controls.refresh.bind(controls);
  const stage = new Stage();
  const marquee = new Marquee(stage);
  const toolbox = new Toolbox(stage, refresh);
  const player = new Player(stage, refresh);
  const palette = new Palette(stage, () => {
    player.stop();
    toolbox.resumePainting();
  });
  const painter = new Painter(stage, palette, toolbox);
  const strip = new Strip(stage, player, marquee);
  return { controls, stage, marquee, toolbox, player, palette, painter, strip, mason: new Mason(stage) };
}

export type Parts = ReturnType<typeof createParts>;
