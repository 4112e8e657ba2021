import type { Raster } from '../image/raster.ts';
import { contains, offset, outlineOf, type Projection } from './geometry.ts';
import type { Grid } from './locate/find-grids.ts';
import type { Networks } from './networks.ts';
import { readSquares, type Squares } from './squares/read-squares.ts';

/** Bounds on the network's work for one picture. */
const MOST_PLAIN_GRIDS = 48;
const MOST_OTHER_GRIDS = 24;
/** In pieces: a placing must explain the picture this much better than a rival to be believed. */
const CLEAR_LEAD = 0.8;

function overlap(a: Projection, b: Projection): boolean {
  return contains(outlineOf(a), ...b(4, 4)) || contains(outlineOf(b), ...a(4, 4));
}

/** Every piece may stand on another square than the reading says. */
function withGridInDoubt(squares: Squares): Squares {
  const uncertain = [...squares.board.keys()].filter(
    (square) => squares.board[square] || squares.uncertain.includes(square),
  );
  return { ...squares, uncertain };
}

/** Reads the grids, and where several overlap keeps the one whose squares make the most sense. */
export async function chooseDiagrams(
  raster: Raster,
  grids: Grid[],
  networks: Networks,
): Promise<{ diagrams: Squares[]; unread: number }> {
  const plain = grids.filter((grid) => grid.plain);
  const others: Grid[] = [];
  for (const grid of grids) {
    const settled = plain.some(({ project }) => overlap(project, grid.project));
    if (!settled && !others.some(({ project }) => offset(project, grid.project) < 0.15)) others.push(grid);
  }

  const readings: { squares: Squares; score: number }[] = [];
  for (const grid of [...plain.slice(0, MOST_PLAIN_GRIDS), ...others.slice(0, MOST_OTHER_GRIDS)]) {
    const squares = await readSquares(raster, grid, networks);
    if (squares) readings.push({ squares, score: squares.sense + grid.chequer * 2 });
  }
  readings.sort((a, b) => b.score - a.score);

  const diagrams: Squares[] = [];
  for (const { squares, score } of readings) {
    if (diagrams.some(({ project }) => overlap(project, squares.project))) continue;
    const contested = readings.some(
      ({ squares: { project }, score: rival }) =>
        rival > score - CLEAR_LEAD && overlap(project, squares.project) && offset(project, squares.project) > 0.6,
    );
    diagrams.push(contested ? withGridInDoubt(squares) : squares);
  }
  return { diagrams, unread: Math.max(0, plain.length - MOST_PLAIN_GRIDS) };
}
