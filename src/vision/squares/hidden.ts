import type { Raster } from '../../image/raster.ts';
import type { Projection } from '../geometry.ts';
import { chroma, difference, magnitude, parityOf, type Tone } from './tones.ts';

/** The squares of which a good part lies outside the picture. */
export function findCutOff({ width, height }: Raster, project: Projection): number[] {
  const outside = (u: number, v: number): boolean => {
    const [x, y] = project(u, v);
    return x < 0 || y < 0 || x > width || y > height;
  };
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
export function findBlanked(tones: Tone[], empty: boolean[]): number[] {
  const blanked: number[] = [];
  const visited = new Set<number>();
  for (let start = 0; start < 64; start++) {
    if (visited.has(start) || !empty[start]) continue;
    const contrast = magnitude(difference(tones[start].expected, tones[start ^ 1].expected));
    const patch = [start];
    visited.add(start);
    for (const square of patch) {
      for (const other of neighboursOf(square)) {
        if (visited.has(other) || !empty[other]) continue;
        if (magnitude(difference(tones[other].seen, tones[square].seen)) > contrast * 0.1) continue;
        visited.add(other);
        patch.push(other);
      }
    }
    const { seen, expected } = tones[start];
    const alien =
      magnitude(difference(seen, expected)) > contrast * 0.5 &&
      magnitude(difference(seen, tones[start ^ 1].expected)) > contrast * 0.5;
    const spansBoth = [0, 1].every((parity) => patch.some((square) => parityOf(square) === parity));
    if (spansBoth && (patch.length >= 3 || (alien && magnitude(chroma(seen)) < 12))) blanked.push(...patch);
  }
  return blanked;
}

/** How many of the board's four outer lines are nearly all hidden. */
export function countHiddenEdges(hidden: Set<number>): number {
  const lines = [...hidden].flatMap((square) => [`row ${square >> 3}`, `column ${square & 7}`]);
  return ['row 0', 'row 7', 'column 0', 'column 7'].filter((edge) => lines.filter((line) => line === edge).length >= 7)
    .length;
}
