import type { Raster } from '../../image/raster.ts';
import { quadOf, type Projection } from '../geometry.ts';
import { classify, normalise, softmax, sum, type Networks } from '../networks.ts';
import { cutPatch } from '../patch.ts';
import {
  applyLevels,
  areTwins,
  cutTiles,
  EMPTY,
  isBlank,
  measureLevels,
  OTHER,
  SQUARE_CLASSES,
  TILE_LENGTH,
  TILE_SIZE,
  type Levels,
} from './tiles.ts';
import { looksPrinted, measureTones, parityOf, type Tone } from './tones.ts';

/** What the network makes of one square. */
export interface Opinion {
  /** A probability for each of `SQUARE_CLASSES`. */
  row: number[];
  /** For empty and each piece, given that it is an upright square of a diagram. */
  readings: number[];
  /** That it is some piece, standing upright. */
  upright: number;
  /** The likeliest piece's probability. */
  bestPiece: number;
}

export interface Look {
  project: Projection;
  tiles: Uint8Array;
  levels: Levels;
  opinions: Opinion[];
  /** Which squares are one flat colour. */
  flat: boolean[];
  tones: Tone[];
  print: boolean;
  /** The opinions once the referee has read every square too. */
  consult(): Promise<Opinion[]>;
}

function toOpinion(row: number[]): Opinion {
  const pieces = row.slice(EMPTY + 1, OTHER);
  return { row, readings: normalise(row.slice(0, OTHER)), upright: sum(pieces), bestPiece: Math.max(...pieces) };
}

const SURELY_EMPTY = toOpinion(SQUARE_CLASSES.map((_, kind) => Number(kind === EMPTY)));

/** The geometric mean of several readings of one square. */
function pool(rows: number[][]): number[] {
  return softmax(SQUARE_CLASSES.map((_, kind) => sum(rows.map((row) => Math.log(row[kind]))) / rows.length));
}

/** Reads all the squares in one batch. */
export async function look(raster: Raster, project: Projection, upright: boolean, networks: Networks): Promise<Look> {
  const tiles = cutTiles(raster, project);
  const levels = measureLevels(tiles);
  const tones = measureTones(tiles, upright);
  const print = looksPrinted(tones, levels);
  const tileOf = (square: number): Uint8Array => tiles.subarray(square * TILE_LENGTH, (square + 1) * TILE_LENGTH);
  const flat = Array.from({ length: 64 }, (_, square) => isBlank(tileOf(square), levels));
  // A screenshot's like pieces on like squares are the same pixels.
  const marked: number[] = [];
  const rowOf = flat.map((blank, square) => {
    if (blank) return -1;
    const twin = marked.findIndex(
      (other) => parityOf(other) === parityOf(square) && areTwins(tileOf(square), tileOf(other)),
    );
    return twin < 0 ? marked.push(square) - 1 : twin;
  });
  const inputs = new Float32Array(marked.length * TILE_LENGTH);
  marked.forEach((square, i) => applyLevels(tileOf(square), levels, inputs.subarray(i * TILE_LENGTH)));
  const spread = (rows: number[][]): Opinion[] => {
    const read = rows.map(toOpinion);
    return rowOf.map((row) => (row < 0 ? SURELY_EMPTY : read[row]));
  };
  const first = await classify(networks.squares, inputs, marked.length);
  const opinions = spread(first);
  const consult = async (): Promise<Opinion[]> =>
    spread((await classify(networks.referee, inputs, marked.length)).map((row, i) => pool([first[i], row])));
  return { project, tiles, levels, opinions, flat, tones, print, consult };
}

/** How many pieces stand upright, and how many lie turned by one, two and three quarters. */
export function countPostures(opinions: Opinion[]): number[] {
  const counts = [0, 0, 0, 0];
  for (const { row, upright } of opinions) {
    counts[0] += upright;
    for (let quarters = 1; quarters < 4; quarters++) counts[quarters] += row[OTHER + quarters];
  }
  return counts;
}

const WORTH_ANOTHER_LOOK = 0.98;
const MOST_SECOND_LOOKS = 10;
/** The centre's offset and half the width and height, in squares. A negative width mirrors the tile. */
const VIEWS = [
  [0, 0, -0.5, 0.5],
  [0, 0.01, 0.45, 0.45],
  [0.02, -0.02, 0.51, 0.51],
];

/** Reads the most doubtful squares again, zoomed, shifted and mirrored, with both networks, and pools the answers. */
export async function lookAgain(
  raster: Raster,
  { project, levels, opinions }: Look,
  networks: Networks,
): Promise<Opinion[]> {
  // Apps for two players at one screen draw the far side's pieces upside down.
  const [standing, , hanging] = countPostures(opinions);
  const isInverted = (square: number): boolean => hanging > 0.3 * standing && opinions[square].row[OTHER + 2] > 0.4;
  const certainty = opinions.map(({ row, bestPiece }) => Math.max(row[EMPTY], row[OTHER], bestPiece));
  const squares = [...opinions.keys()]
    .filter((square) => certainty[square] < WORTH_ANOTHER_LOOK)
    .sort((a, b) => certainty[a] - certainty[b])
    .filter((square, rank) => rank < MOST_SECOND_LOOKS || isInverted(square));

  const tiles = new Uint8Array(squares.length * VIEWS.length * TILE_LENGTH);
  squares.forEach((square, index) => {
    VIEWS.forEach(([du, dv, width, height], view) => {
      const [u, v, sign] = [(square & 7) + 0.5 + du, (square >> 3) + 0.5 + dv, isInverted(square) ? -1 : 1];
      const quad = quadOf(project, u - width * sign, v - height * sign, u + width * sign, v + height * sign);
      cutPatch(raster, quad, TILE_SIZE, TILE_SIZE, tiles.subarray((index * VIEWS.length + view) * TILE_LENGTH));
    });
  });
  const inputs = applyLevels(tiles, levels);
  const rows = await classify(networks.squares, inputs, squares.length * VIEWS.length);
  const refereed = await classify(networks.referee, inputs, squares.length * VIEWS.length);
  return opinions.map((opinion, square) => {
    const first = squares.indexOf(square) * VIEWS.length;
    if (first < 0) return opinion;
    const views = VIEWS.map((_, view) => pool([rows[first + view], refereed[first + view]]));
    return toOpinion(pool(isInverted(square) ? views : [...views, opinion.row]));
  });
}
