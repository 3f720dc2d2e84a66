import type { Tile } from "../../src/shared/level";

type Rgb = [number, number, number];

export function readTheme() {
  const style = getComputedStyle(document.body);
  const variable = (name: string) => style.getPropertyValue(`--vscode-${name}`).trim();
  const kind = document.body.dataset.vscodeThemeKind ?? "";
  const isDark = !kind.endsWith("light");
  return {
    isDark,
    font: variable("editor-font-family"),
    background: variable("editor-background"),
    foreground: variable("editor-foreground"),
    faint: variable("descriptionForeground"),
    error: variable("editorError-foreground"),
    warning: variable("editorWarning-foreground"),
    info: variable("editorInfo-foreground"),
    route: isDark ? "#4fc1ff" : "#0a69da",
    wall: isDark ? "#c3c7d1" : "#3d414b",
    start: "#3b82f6",
    goal: "#2fb457",
    gridLine: isDark ? "#00000038" : "#0000001a",
  };
}

export type Theme = ReturnType<typeof readTheme>;

/** A tile's colour in the legend, except that paper-white floor would glare in a dark theme. */
export function rgbOf(tile: Pick<Tile, "role" | "color">, theme: Theme): Rgb {
  const rgb = [1, 3, 5].map((at) => parseInt(tile.color.slice(at, at + 2), 16)) as Rgb;
  const isPaper = (tile.role === "floor" || tile.role === "void") && Math.min(...rgb) > 200;
  return isPaper && theme.isDark ? (rgb.map((channel) => Math.round(channel * 0.19)) as Rgb) : rgb;
}

export function cssOf(rgb: Rgb): string {
  return `rgb(${rgb.join()})`;
}

/** Dark or light text, whichever reads on `rgb`. */
export function inkOn([red, green, blue]: Rgb): string {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 145 ? "#1b1b1b" : "#ffffff";
}
