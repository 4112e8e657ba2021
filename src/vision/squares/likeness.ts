import { indexOfLargest, normalise } from '../networks.ts';
import { CLEAR } from './plausibility.ts';
import { EMPTY, TILE_LENGTH, TILE_SIZE } from './tiles.ts';

/** Tiles are compared over their middle, where the piece hides most of the square's own colour. */
const [LEFT, TOP, COLUMNS, ROWS] = [7, 5, 9, 11];
const SHIFT = 2;
/** Likeness above this counts, by this many natural logarithms of the odds for each unit. */
const ALIKE = 0.7;
const WEIGHT = 15;
const SLACK = 0.1;

/** The sum of each 2×2 block's green. */
function smooth(tiles: Uint8Array, square: number): Float32Array {
  const tones = new Float32Array(TILE_SIZE * TILE_SIZE);
  const below = TILE_SIZE * 3;
  for (let i = 0, at = square * TILE_LENGTH + 1; i < tones.length - TILE_SIZE - 1; i++, at += 3) {
    tones[i] = tiles[at] + tiles[at + 3] + tiles[at + below] + tiles[at + below + 3];
  }
  return tones;
}

/** 1 for the same picture and 0 for unrelated ones, at the best of some small shifts. */
function likeness(a: Float32Array, b: Float32Array): number {
  const count = COLUMNS * ROWS;
  let best = 0;
  for (let shiftY = -SHIFT; shiftY <= SHIFT; shiftY++) {
    for (let shift = shiftY * TILE_SIZE - SHIFT; shift <= shiftY * TILE_SIZE + SHIFT; shift++) {
      let [sumA, sumB, squares, product] = [0, 0, 0, 0];
      for (let row = 0; row < ROWS; row++) {
        for (let at = (TOP + 2 * row) * TILE_SIZE + LEFT, end = at + 2 * COLUMNS; at < end; at += 2) {
          const toneA = a[at];
          const toneB = b[at + shift];
          sumA += toneA;
          sumB += toneB;
          squares += toneA * toneA + toneB * toneB;
          product += toneA * toneB;
        }
      }
      // A difference in overall brightness counts against it: that may be all that tells White from Black.
      const shared = (2 * sumA * sumB) / count;
      best = Math.max(best, (2 * product - shared) / (squares - shared + 1));
    }
  }
  return best;
}

/** A board uses one piece set, so a doubtful square is probably the piece that it most resembles among the clear ones. */
export function weighByLikeness(readings: number[][], tiles: Uint8Array): number[][] {
  const smoothed: Float32Array[] = [];
  const tonesOf = (square: number): Float32Array => (smoothed[square] ??= smooth(tiles, square));
  const best = readings.map(indexOfLargest);
  return readings.map((own, square) => {
    if (own[best[square]] >= CLEAR) return own;
    const weights = own.map((chance, kind) => {
      if (kind === EMPTY || chance < 0.002) return chance;
      const examples = [...best.keys()].filter(
        (other) => other !== square && best[other] === kind && readings[other][kind] >= CLEAR,
      );
      const closestTo = (one: number, others: number[]): number =>
        Math.max(0, ...others.slice(0, 5).map((other) => likeness(tonesOf(one), tonesOf(other))));
      // On a clean screen, like pieces match almost exactly, and a bishop that is merely like the pawns is no pawn.
      const bar = Math.max(
        ALIKE,
        examples.length > 1 ? closestTo(examples[0], examples.slice(1)) - SLACK : ALIKE + SLACK,
      );
      // Where the examples agree closely with each other, being unlike them counts against a kind too.
      const least = bar > ALIKE + SLACK ? -SLACK / 2 : 0;
      return chance * Math.exp(WEIGHT * Math.max(least, closestTo(square, examples) - bar));
    });
    return normalise(weights);
  });
}
