import type { Level } from './pyramid.ts';
import type { SearchArea } from './search-area.ts';

/** A point where two light and two dark areas meet, as at a board's 49 inner corners. In picture pixels. */
export interface Crossing {
  x: number;
  y: number;
  contrast: number;
  /** Halfway between its light and its dark. */
  tone: number;
  /** A unit vector at twice the angle of the light axis. Neighbours along a grid line point opposite ways. */
  axisX: number;
  axisY: number;
}

/** In sums of four pixels. */
const FAINTEST = 4 * 5;
/** The score over the contrast between the pairs, which is 0.5 for a perfect crossing. */
const PURITY = 0.17;
const BORDER = 5;

/** Kept between calls: allocating megabytes for each picture costs more in collection than the search does. */
let blockSums = new Int16Array(0);

/** For each pixel of a run, the sum of the 2×2 block that it starts. */
function sumBlocks({ data, width }: Level, sums: Int16Array, from: number, to: number): void {
  let previous = data[from] + data[from + width];
  for (let at = from; at < to; at++) {
    const next = data[at + 1] + data[at + 1 + width];
    sums[at] = previous + next;
    previous = next;
  }
}

/** By how much both of one opposite pair are lighter than both of the other. Edges and plain corners score nothing. */
function separation(a: number, oppositeA: number, b: number, oppositeB: number): number {
  return (Math.abs(a + oppositeA - b - oppositeB) - Math.abs(a - oppositeA) - Math.abs(b - oppositeB)) >> 1;
}

/** The better of an upright and a slanted reading, so that a board may lie at any angle. */
function scoreAt(sums: Int16Array, width: number, at: number): number {
  const above = at - 2 * width;
  const below = at + width;
  return Math.max(
    separation(sums[above - 2], sums[below + 1], sums[above + 1], sums[below - 2]),
    separation(sums[at + 2], sums[above + width - 3], sums[below + width - 1], sums[above - width]),
  );
}

/** Tries every other pixel, as a crossing shows from a pixel away. */
function searchRun(sums: Int16Array, width: number, from: number, to: number, hits: number[]): void {
  for (let at = from; at < to; at += 2) {
    const here = sums[at];
    if (here === sums[at - 2 * width - 2] && here === sums[at - 2 * width + 1]) continue;
    if (scoreAt(sums, width, at) >= FAINTEST) hits.push(at);
  }
}

/** The best of a pixel and its eight neighbours. */
function climb(sums: Int16Array, width: number, start: number): number {
  let peak = start;
  let best = -1;
  for (let row = start - width; row <= start + width; row += width) {
    for (let at = row - 1; at <= row + 1; at++) {
      const score = scoreAt(sums, width, at);
      if (score <= best) continue;
      best = score;
      peak = at;
    }
  }
  return peak;
}

/** Null where the four areas are too uneven to be squares. */
function describe(sums: Int16Array, { width, scale }: Level, at: number): Crossing | null {
  const score = scoreAt(sums, width, at);
  const falling = sums[at - 2 * width - 2] + sums[at + width + 1];
  const rising = sums[at - 2 * width + 1] + sums[at + width - 2];
  const flat = sums[at + 2] + sums[at - width - 3];
  const steep = sums[at + 2 * width - 1] + sums[at - 3 * width];
  const length = Math.sqrt((flat - steep) ** 2 + (falling - rising) ** 2);
  if (score < PURITY * length) return null;
  // A stroke of text also has two dark ends, but is just as dark in the middle.
  const middle = sums[at] + sums[at - 1] + sums[at - width] + sums[at - width - 1];
  const around = Math.abs(falling - rising) > Math.abs(flat - steep) ? falling + rising : flat + steep;
  // Grid lines darken the middle too, by twice as much as they darken the edges.
  const lines = 2 * (falling + rising + flat + steep - 2 * around);
  if (
    Math.abs(middle - around) > 4 * score &&
    !(lines < 0 && Math.abs(middle - around - lines) < 2 * score - 0.25 * lines)
  )
    return null;

  const west = Math.max(0, scoreAt(sums, width, at - 1));
  const east = Math.max(0, scoreAt(sums, width, at + 1));
  const north = Math.max(0, scoreAt(sums, width, at - width));
  const south = Math.max(0, scoreAt(sums, width, at + width));
  if (Math.max(west, north) >= score || Math.max(east, south) > score) return null;
  return {
    x: ((at % width) + 0.5 + (east - west) / (west + score + east)) * scale,
    y: (Math.floor(at / width) + 0.5 + (south - north) / (north + score + south)) * scale,
    contrast: score / 4,
    tone: around / 16,
    axisX: (flat - steep) / length,
    axisY: (falling - rising) / length,
  };
}

export function findCrossings(level: Level, area: SearchArea): Crossing[] {
  const { width, height } = level;
  if (blockSums.length < level.data.length) blockSums = new Int16Array(level.data.length);
  const sums = blockSums;
  const hits: number[] = [];
  for (const { left, top, right, bottom } of area.boxesOn(level)) {
    for (let y = Math.max(0, top - BORDER); y < Math.min(height - 1, bottom + BORDER); y++) {
      sumBlocks(level, sums, y * width + Math.max(0, left - BORDER), y * width + Math.min(width - 1, right + BORDER));
    }
    for (let y = Math.max(BORDER, top); y < Math.min(height - BORDER, bottom); y += 2) {
      searchRun(sums, width, y * width + Math.max(BORDER, left), y * width + Math.min(width - BORDER, right), hits);
    }
  }
  const peaks = Int32Array.from(hits, (at) => climb(sums, width, at)).sort();
  const crossings: Crossing[] = [];
  for (let i = 0; i < peaks.length; i++) {
    const crossing = i > 0 && peaks[i] === peaks[i - 1] ? null : describe(sums, level, peaks[i]);
    if (crossing) crossings.push(crossing);
  }
  return crossings;
}
