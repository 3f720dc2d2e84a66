/** `count` of the choices, the same for the same seed. */
export function seededPicks<T>(seed: number, count: number, choices: T[]): T[] {
  let state = seed;
  return Array.from({ length: count }, () => {
    state = (state * 48_271) % 2_147_483_647;
    return choices[state % choices.length] as T;
  });
}
