import { contains, type Quad } from '../geometry.ts';
import type { Level } from './pyramid.ts';

/** A point where two light and two dark areas meet, as at a board's 49 inner corners. In picture pixels. */
export interface Crossing {
  x: number;
  y: number;
  contrast: number;
  /** A unit vector at twice the angle of the light axis. Neighbours along a grid line point opposite ways. */
  axisX: number;
  axisY: number;
}

/** In sums of four pixels. */
const FAINTEST = 4 * 5;
const BORDER = 4;

/** The stretch of each row that lies inside a board already found, so that finer levels can skip it. */
function coveredSpans(level: Level, covered: Quad[]): Int32Array {
  const spans = new Int32Array(level.height * 2);
  for (const quad of covered) {
    const [, left, right] = quad.map(([x]) => Math.round(x / level.scale)).sort((a, b) => a - b);
    const [, top, bottom] = quad.map(([, y]) => Math.round(y / level.scale)).sort((a, b) => a - b);
    for (let y = Math.max(0, top); y < Math.min(level.height, bottom); y++) {
      if (right - left > spans[2 * y + 1] - spans[2 * y]) spans.set([left, right], 2 * y);
    }
  }
  return spans;
}

function sumBlocks({ data, width }: Level): Int16Array {
  const sums = new Int16Array(data.length);
  let previous = data[0] + data[width];
  for (let at = 0, end = data.length - width - 1; at < end; at++) {
    const next = data[at + 1] + data[at + 1 + width];
    sums[at] = previous + next;
    previous = next;
  }
  return sums;
}

/** By how much both of one opposite pair are lighter than both of the other. Edges and plain corners score nothing. */
function separation(a: number, oppositeA: number, b: number, oppositeB: number): number {
  return (Math.abs(a + oppositeA - b - oppositeB) - Math.abs(a - oppositeA) - Math.abs(b - oppositeB)) >> 1;
}

function scoreRun(sums: Int16Array, width: number, from: number, to: number, scores: Int16Array, hits: number[]): void {
  for (let at = from; at < to; at++) {
    const upright = separation(
      sums[at - 2 * width - 2],
      sums[at + width + 1],
      sums[at - 2 * width + 1],
      sums[at + width - 2],
    );
    const slanted = separation(sums[at + 2], sums[at - width - 3], sums[at + 2 * width - 1], sums[at - 3 * width]);
    if (upright < FAINTEST && slanted < FAINTEST) continue;
    scores[at] = Math.max(upright, slanted);
    hits.push(at);
  }
}

function isPeak(scores: Int16Array, at: number, width: number): boolean {
  const score = scores[at];
  return (
    score > scores[at - 1] && score > scores[at - width] && score >= scores[at + 1] && score >= scores[at + width] &&
    score > scores[at - width - 1] && score > scores[at - width + 1] &&
    score >= scores[at + width - 1] && score >= scores[at + width + 1]
  ); // prettier-ignore
}

export function findCrossings(level: Level, covered: Quad[]): Crossing[] {
  const { data, width, height, scale } = level;
  const sums = sumBlocks(level);
  const scores = new Int16Array(data.length);
  const spans = coveredSpans(level, covered);
  const hits: number[] = [];
  for (let y = BORDER; y < height - BORDER; y++) {
    const row = y * width;
    scoreRun(sums, width, row + BORDER, row + Math.min(width - BORDER, spans[2 * y]), scores, hits);
    scoreRun(sums, width, row + Math.max(BORDER, spans[2 * y + 1]), row + width - BORDER, scores, hits);
  }

  const crossings: Crossing[] = [];
  for (const at of hits) {
    if (!isPeak(scores, at, width)) continue;
    const falling = sums[at - 2 * width - 2] + sums[at + width + 1];
    const rising = sums[at - 2 * width + 1] + sums[at + width - 2];
    const flat = sums[at + 2] + sums[at - width - 3];
    const steep = sums[at + 2 * width - 1] + sums[at - 3 * width];
    // A stroke of text also has two dark ends, but is just as dark in the middle.
    const middle = sums[at] + sums[at - 1] + sums[at - width] + sums[at - width - 1];
    const around = Math.abs(falling - rising) > Math.abs(flat - steep) ? falling + rising : flat + steep;
    if (Math.abs(middle - around) > 4 * scores[at]) continue;

    let [weight, sumX, sumY] = [0, 0, 0];
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const score = scores[at + dy * width + dx];
        weight += score;
        sumX += score * dx;
        sumY += score * dy;
      }
    }
    const x = ((at % width) + 0.5 + sumX / weight) * scale;
    const y = (Math.floor(at / width) + 0.5 + sumY / weight) * scale;
    if (covered.some((quad) => contains(quad, x, y))) continue;
    const length = Math.sqrt((flat - steep) ** 2 + (falling - rising) ** 2);
    crossings.push({
      x,
      y,
      contrast: scores[at] / 4,
      axisX: (flat - steep) / length,
      axisY: (falling - rising) / length,
    });
  }
  return crossings;
}
