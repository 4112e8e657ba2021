import { distance, fitProjection, type Match, type Projection } from '../geometry.ts';
import type { Crossing } from './crossings.ts';
import { toneAt, type Level } from './pyramid.ts';
import type { SearchArea } from './search-area.ts';

/** Crossings that fit one chequered grid, of any extent. Its origin is arbitrary. */
export interface Lattice {
  matches: { u: number; v: number }[];
  project: Projection;
}

/** The sides of the squares that one level looks for, in its pixels. */
const SHORTEST = 2.9;
/** Smaller squares only hint at where a finer level should look. */
const SHORTEST_TO_FOLLOW = 4.5;
const LONGEST = 18;
const FEWEST_JOINED = 6;
const FEWEST_MATCHES = 9;
/** How far a lattice grows from its seed, in squares: enough to see that it is larger than a chess board. */
const REACH = 9;

/** Finds the crossings near a point. */
class Neighbourhood {
  private readonly first: Int32Array;
  private readonly next: Int32Array;
  private readonly cell: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(
    readonly crossings: Crossing[],
    level: Level,
  ) {
    this.cell = 12 * level.scale;
    this.columns = Math.ceil(level.width / 12);
    this.rows = Math.ceil(level.height / 12);
    this.first = new Int32Array(this.columns * this.rows).fill(-1);
    this.next = new Int32Array(crossings.length);
    crossings.forEach(({ x, y }, index) => {
      const bucket = Math.floor(y / this.cell) * this.columns + Math.floor(x / this.cell);
      this.next[index] = this.first[bucket];
      this.first[bucket] = index;
    });
  }

  /** The nearest within `radius` whose axis is like `model`'s (`polarity` 1) or opposite (-1), and that passes the test. */
  nearest(
    x: number,
    y: number,
    radius: number,
    model: Crossing,
    polarity: number,
    test?: (other: Crossing) => boolean,
  ): Crossing | null {
    let best: Crossing | null = null;
    let least = radius * radius;
    const left = Math.max(0, Math.floor((x - radius) / this.cell));
    const right = Math.min(this.columns - 1, (x + radius) / this.cell);
    const bottom = Math.min(this.rows - 1, (y + radius) / this.cell);
    for (let row = Math.max(0, Math.floor((y - radius) / this.cell)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        for (let index = this.first[row * this.columns + column]; index >= 0; index = this.next[index]) {
          const other = this.crossings[index];
          if ((other.axisX * model.axisX + other.axisY * model.axisY) * polarity < 0.6) continue;
          const squared = (other.x - x) ** 2 + (other.y - y) ** 2;
          if (squared >= least || (test && !test(other))) continue;
          least = squared;
          best = other;
        }
      }
    }
    return best;
  }
}

function areAlike(a: Crossing, b: Crossing): boolean {
  const stronger = Math.max(a.contrast, b.contrast);
  return stronger < 2.5 * Math.min(a.contrast, b.contrast) && Math.abs(a.tone - b.tone) < 0.8 * stronger + 4;
}

/** Whether the line between two crossings is the border of a light and a dark square, the right way round. */
function joinedByEdge(level: Level, from: Crossing, to: Crossing): boolean {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const squared = dx * dx + dy * dy;
  if (squared < (SHORTEST * level.scale) ** 2 || !areAlike(from, to)) return false;
  const cos = (dx * dx - dy * dy) / squared;
  const sin = (2 * dx * dy) / squared;
  if (Math.abs(from.axisX * cos + from.axisY * sin) > 0.65) return false;
  const side = Math.sign(from.axisY * cos - from.axisX * sin);
  const offset = Math.max(0.16, level.scale / Math.sqrt(squared));
  const least = 0.55 * Math.min(from.contrast, to.contrast);
  for (let along = 0.3; along < 0.8; along += 0.2) {
    const x = from.x + dx * along;
    const y = from.y + dy * along;
    const step = toneAt(level, x - dy * offset, y + dx * offset) - toneAt(level, x + dy * offset, y - dx * offset);
    if (!(step * side > least)) return false;
  }
  return true;
}

/** The four corners of one square, clockwise from `origin`. */
function findSquare(level: Level, around: Neighbourhood, origin: Crossing): Crossing[] | null {
  const { x, y } = origin;
  const first = around.nearest(x, y, LONGEST * level.scale, origin, -1, (other) => joinedByEdge(level, origin, other));
  if (!first) return null;
  const [dx, dy] = [first.x - x, first.y - y];
  const side = Math.sqrt(dx * dx + dy * dy);
  for (const turn of [1, -1]) {
    const second = around.nearest(x - dy * turn * 1.1, y + dx * turn * 1.1, side * 0.65, origin, -1, (other) =>
      joinedByEdge(level, origin, other),
    );
    const far = second && around.nearest(second.x + dx, second.y + dy, side * 0.2 + level.scale / 2, origin, 1);
    if (second && far) return turn === 1 ? [origin, first, far, second] : [origin, second, far, first];
  }
  return null;
}

const ALONG_EDGES = [[1, 0], [0, 1], [-1, 0], [0, -1]]; // prettier-ignore
const OVER_PIECES = [...ALONG_EDGES, [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [0, 2], [-2, 0], [0, -2]]; // prettier-ignore

function matchOf(crossing: Crossing, u: number, v: number): Match & { crossing: Crossing } {
  return { u, v, x: crossing.x, y: crossing.y, crossing };
}

/** Null unless the seed's edges lead on to more squares, which they seldom do in text or foliage. */
function grow(level: Level, around: Neighbourhood, square: Crossing[], used: Set<Crossing>): Lattice | null {
  const matches = square.map((crossing, i) => matchOf(crossing, i === 1 || i === 2 ? 1 : 0, i >> 1));
  const key = (u: number, v: number): number => (v + REACH) * (2 * REACH + 1) + u + REACH;
  const matched = new Set(matches.map(({ u, v }) => key(u, v)));
  let project = fitProjection(matches, 3);

  const spread = (steps: number[][], accepts: (from: Crossing, to: Crossing) => boolean): void => {
    for (let known = 0; known < matches.length;) {
      const frontier = matches.slice(known);
      known = matches.length;
      const tolerance = 0.12 * distance(project(0, 0), project(1, 1)) + 0.4 * level.scale;
      for (const from of frontier) {
        for (const step of steps) {
          const u = from.u + step[0];
          const v = from.v + step[1];
          if (Math.abs(u) > REACH || Math.abs(v) > REACH || matched.has(key(u, v))) continue;
          const point = project(u, v);
          const crossing = around.nearest(point[0], point[1], tolerance, square[0], (u + v) & 1 ? -1 : 1);
          if (!crossing || !accepts(from.crossing, crossing)) continue;
          matches.push(matchOf(crossing, u, v));
          matched.add(key(u, v));
          used.add(crossing);
        }
      }
      if (matches.length > known) project = fitProjection(matches, 1.5);
    }
  };
  spread(ALONG_EDGES, (from, to) => joinedByEdge(level, from, to));
  const joined = matches.length;
  if (joined < FEWEST_JOINED) return null;
  spread(OVER_PIECES, areAlike);
  return matches.length >= FEWEST_MATCHES ? { matches, project } : null;
}

/** Yields lazily, so that the caller can rule out the area of each board that it accepts. */
export function* findLattices(level: Level, crossings: Crossing[], area: SearchArea): Generator<Lattice> {
  const around = new Neighbourhood(crossings, level);
  const used = new Set<Crossing>();
  for (const origin of crossings) {
    // Every square has two corners of each kind, so one kind is enough to start from.
    if (origin.axisX + origin.axisY < 0 || used.has(origin)) continue;
    const square = findSquare(level, around, origin);
    if (!square || area.isTaken([origin.x, origin.y])) continue;
    if (level.scale < 12) area.hint([origin.x, origin.y]);
    for (const corner of square) used.add(corner);
    if (Math.hypot(square[1].x - origin.x, square[1].y - origin.y) < SHORTEST_TO_FOLLOW * level.scale) continue;
    const lattice = grow(level, around, square, used);
    if (lattice) yield lattice;
  }
}
