import { findBlobs } from '../blobs.ts';
import { distance, type Point, type Quad } from '../geometry.ts';
import type { Level } from './pyramid.ts';

const SMALLEST_SIDE = 45;

/** Pixels that are darker than those a little way off on both sides: thin lines, but not edges or shadows. */
function traceLines({ data, width }: Level): Uint8Array {
  const mask = new Uint8Array(data.length);
  const far = 3 * width;
  for (let at = far; at < data.length - far; at++) {
    const lighter = data[at] + 14;
    if ((data[at - 3] > lighter && data[at + 3] > lighter) || (data[at - far] > lighter && data[at + far] > lighter))
      mask[at] = 1;
  }
  return mask;
}

function isDrawn(mask: Uint8Array, width: number, [fromX, fromY]: Point, [toX, toY]: Point): boolean {
  let inked = 0;
  for (let step = 0.5; step < 20; step++) {
    const at =
      Math.round(fromY + ((toY - fromY) * step) / 20) * width + Math.round(fromX + ((toX - fromX) * step) / 20);
    inked += mask[at] | mask[at - 1] | mask[at + 1] | mask[at - width] | mask[at + width];
  }
  return inked >= 15;
}

/** Nearly square frames, which are all that shows of a diagram whose dark squares have faded. */
export function findFrames(level: Level): Quad[] {
  const { width, scale } = level;
  const mask = traceLines(level);
  return findBlobs(mask.slice(), width).flatMap(({ left, top, right, bottom, tips }) => {
    if (right - left < SMALLEST_SIDE || bottom - top < SMALLEST_SIDE) return [];
    const corners = tips.map((at): Point => [at % width, Math.floor(at / width)]);
    const sides = corners.map((corner, i) => distance(corner, corners[(i + 1) & 3]));
    if (Math.max(...sides) > 1.25 * Math.min(...sides)) return [];
    if (!corners.every((corner, i) => isDrawn(mask, width, corner, corners[(i + 1) & 3]))) return [];
    return [corners.map(([x, y]) => [(x + 0.5) * scale, (y + 0.5) * scale]) as Quad];
  });
}
