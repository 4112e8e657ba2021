import type { Raster } from '../../image/raster.ts';
import type { Board } from '../../position/board.ts';
import type { Projection } from '../geometry.ts';
import { isInside } from '../patch.ts';
import { chroma, difference, magnitude, type Tone } from './tones.ts';

/** The squares of which a good part lies outside the picture. */
export function findCutOff(raster: Raster, project: Projection): number[] {
  const outside = (u: number, v: number): boolean => !isInside(raster, project(u, v));
  return [...Array(64).keys()].filter((square) => {
    const [u, v] = [(square & 7) + 0.5, (square >> 3) + 0.5];
    const onEdge = u < 2 || u > 6 || v < 2 || v > 6;
    return onEdge && (outside(u - 0.22, v) || outside(u + 0.22, v) || outside(u, v - 0.22) || outside(u, v + 0.22));
  });
}

function neighboursOf(square: number): number[] {
  const beside = [square - 1, square + 1].filter((other) => other >> 3 === square >> 3);
  return [...beside, square - 8, square + 8].filter((other) => other >= 0 && other < 64);
}

/**
 * Squares under something blank, which the network would take for empty ones. The sign is a patch of one colour where
 * the chequer should be: a highlight stays within its square or lets the pattern through.
 */
export function findBlanked(tones: Tone[], board: Board, flat: boolean[]): number[] {
  const blanked: number[] = [];
  const visited = new Set<number>();
  for (let start = 0; start < 64; start++) {
    if (visited.has(start) || board[start]) continue;
    const contrast = magnitude(difference(tones[start].expected, tones[start ^ 1].expected));
    const patch = [start];
    visited.add(start);
    for (const square of patch) {
      for (const other of neighboursOf(square)) {
        if (visited.has(other) || board[other]) continue;
        if (magnitude(difference(tones[other].seen, tones[square].seen)) > contrast * 0.1) continue;
        visited.add(other);
        patch.push(other);
      }
    }
    const { seen } = tones[start];
    const isUnlike = (square: number): boolean =>
      magnitude(difference(seen, tones[square].expected)) > Math.max(30, contrast * 0.35);
    const alien = flat[start] && isUnlike(start) && isUnlike(start ^ 1);
    // One square of another colour is a highlight, unless it is white, grey or black.
    if (patch.length >= 3 || (alien && (patch.length === 2 || magnitude(chroma(seen)) < 10))) blanked.push(...patch);
  }
  return blanked;
}

/** Whether the hidden squares are what a smaller board would leave of an 8×8 grid: two whole lines or more. */
export function suggestsSmallerBoard(hidden: number[]): boolean {
  const lines = hidden.flatMap((square) => [square >> 3, 8 + (square & 7)]);
  const whole = [...new Set(lines)].filter((line) => lines.filter((other) => other === line).length >= 7);
  return whole.length >= 2 && whole.some((line) => line % 8 === 0 || line % 8 === 7);
}
