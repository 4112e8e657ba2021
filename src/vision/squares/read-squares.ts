import type { Raster } from '../../image/raster.ts';
import { PIECES, type Board } from '../../position/board.ts';
import { turned, type Projection } from '../geometry.ts';
import type { Grid } from '../locate/find-grids.ts';
import { classify, indexOfLargest, normalise, sum, type Network } from '../networks.ts';
import { countHiddenEdges, findBlanked, findCutOff } from './hidden.ts';
import { chooseReadings, oddness } from './plausibility.ts';
import { lookAgain } from './second-look.ts';
import { applyLevels, cutTiles, EMPTY, measureLevels, OTHER, type Levels } from './tiles.ts';
import { looksPrinted, measureTones, type Tone } from './tones.ts';

/** A diagram's squares as drawn, from the top left once its pieces stand upright. */
export interface Squares {
  project: Projection;
  board: Board;
  /** How well the reading explains the picture, in pieces: for choosing among rival grids. */
  sense: number;
  uncertain: number[];
  tones: Tone[];
  print: boolean;
  /** Whether part of it is outside the picture. */
  partial: boolean;
}

interface Look {
  project: Projection;
  tiles: Uint8Array;
  levels: Levels;
  rows: number[][];
}

const SURE = 0.9;
const WORTH_ANOTHER_LOOK = 0.96;
const MOST_SECOND_LOOKS = 12;
const MOST_CUT_OFF = 16;

async function look(raster: Raster, project: Projection, network: Network): Promise<Look> {
  const tiles = cutTiles(raster, project);
  const levels = measureLevels(tiles);
  return { project, tiles, levels, rows: await classify(network, applyLevels(tiles, levels), 64) };
}

/** How many pieces stand upright, and how many lie turned by one, two and three quarters. */
function countPostures(rows: number[][]): number[] {
  const turnedCounts = [1, 2, 3].map((quarters) => sum(rows.map((row) => row[OTHER + quarters])));
  return [sum(rows.map((row) => sum(row.slice(EMPTY + 1, OTHER)))), ...turnedCounts];
}

function plainPieces(rows: number[][]): number {
  return rows.filter((row) => Math.max(...row.slice(EMPTY + 1, OTHER)) > 0.8).length;
}

/** Whether enough of what stands on a grid is plainly chess pieces. */
function holdsPieces(rows: number[][], share: number): boolean {
  return plainPieces(rows) > share * rows.filter((row) => row[EMPTY] < 0.5).length;
}

/** Null where the grid is empty, mostly out of the picture, or holds something other than a diagram's pieces. */
export async function readSquares(raster: Raster, grid: Grid, network: Network): Promise<Squares | null> {
  if (findCutOff(raster, grid.project).length > MOST_CUT_OFF) return null;
  const first = await look(raster, grid.project, network);
  const quarters = indexOfLargest(countPostures(first.rows));
  const { project, tiles, levels, rows } =
    quarters === 0 ? first : await look(raster, turned(grid.project, quarters), network);
  if (!holdsPieces(rows, 0.15)) return null;

  // Apps for two players at one screen draw the far side's pieces upside down.
  const [upright, , inverted] = countPostures(rows);
  const facing = (square: number): boolean => inverted > 0.3 * upright && rows[square][OTHER + 2] > 0.4;
  const certainty = rows.map((row) => Math.max(...row.slice(0, OTHER + 1)));
  const again = [...rows.keys()]
    .filter((square) => certainty[square] < WORTH_ANOTHER_LOOK)
    .sort((a, b) => certainty[a] - certainty[b])
    .filter((square, rank) => rank < MOST_SECOND_LOOKS || facing(square))
    .map((square) => ({ square, inverted: facing(square) }));
  (await lookAgain(raster, project, levels, again, network)).forEach((row, i) => {
    const { square } = again[i];
    rows[square] = again[i].inverted ? row : row.map((chance, kind) => 0.75 * chance + 0.25 * rows[square][kind]);
  });

  const cutOff = findCutOff(raster, project);
  if (
    !holdsPieces(
      rows.filter((_, square) => !cutOff.includes(square)),
      0.45,
    )
  )
    return null;
  const { classes, confidences } = chooseReadings(rows.map((row) => normalise(row.slice(0, OTHER))));
  const tones = measureTones(tiles, grid.upright);
  const hidden = new Set([
    ...cutOff,
    ...findBlanked(
      tones,
      classes.map((kind) => kind === EMPTY),
    ),
  ]);
  // A smaller board leaves blank lines in an 8×8 grid, and a faint one must at least hold something like a position.
  if (grid.chequer > 0.45 && countHiddenEdges(hidden) >= 2) return null;
  if (grid.chequer < 0.6 && (oddness(classes) > 9 || !holdsPieces(rows, 0.65))) return null;
  const isDoubtful = (square: number): boolean =>
    confidences[square] < SURE || sum(rows[square].slice(OTHER)) > 0.4 || hidden.has(square);
  const uncertain = [...classes.keys()].filter(isDoubtful);
  return {
    project,
    board: classes.map((kind) => (kind === EMPTY ? null : PIECES[kind - 1])),
    sense: plainPieces(rows) - 0.5 * uncertain.length - 0.3 * oddness(classes),
    uncertain,
    tones,
    print: looksPrinted(tones, levels),
    partial: cutOff.length >= 8,
  };
}
