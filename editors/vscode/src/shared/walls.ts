import type { Wall } from "./level";

/** The side of the current room whose wall each key puts up or takes down. */
export const WALL_KEYS: Partial<Record<string, Wall["side"]>> = { w: "up", a: "left", s: "down", d: "right" };
