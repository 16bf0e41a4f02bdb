// What the sky and the basket agree on. Positions are from the foot of the board.

export const half_width = 1.6;
export const top = 7.0;
export const reach = 0.55;

/** @param {number} x */
export function inside(x) {
  return Math.clamp(x, -half_width, half_width);
}
