import { squareSize, type Projection } from './geometry.ts';

interface Placed {
  project: Projection;
  partial: boolean;
}

/** Perspective makes a page's diagrams differ in size by about this much. */
const LIKE_SIZE = 0.72;

/** In rows from the top, each from the left, as the page would be held. */
function inRows<T extends Placed>(boards: T[]): T[] {
  const { project } = boards[0];
  const [x, y] = project(4, 4);
  const [acrossX, acrossY] = [project(8, 4)[0] - x, project(8, 4)[1] - y];
  const [downX, downY] = [project(4, 8)[0] - x, project(4, 8)[1] - y];
  const area = acrossX * downY - acrossY * downX;
  // In halves of a board, along the first board's own axes.
  const places = boards.map((board) => {
    const [dx, dy] = [board.project(4, 4)[0] - x, board.project(4, 4)[1] - y];
    return { board, across: (dx * downY - dy * downX) / area, down: (dy * acrossX - dx * acrossY) / area };
  });
  places.sort((a, b) => a.down - b.down);
  const ordered: T[] = [];
  while (places.length > 0) {
    const row = places.splice(0, places.filter(({ down }) => down - places[0].down < 1.2).length);
    ordered.push(...row.sort((a, b) => a.across - b.across).map(({ board }) => board));
  }
  return ordered;
}

/** Whole boards before partial ones, large before small, and those of like size in reading order. */
export function inReadingOrder<T extends Placed>(boards: T[]): T[] {
  const left = boards.toSorted(
    (a, b) => Number(a.partial) - Number(b.partial) || squareSize(b.project) - squareSize(a.project),
  );
  const ordered: T[] = [];
  while (left.length > 0) {
    const [largest] = left;
    const alike = left.filter(
      (board) =>
        board.partial === largest.partial && squareSize(board.project) >= LIKE_SIZE * squareSize(largest.project),
    );
    ordered.push(...inRows(left.splice(0, alike.length)));
  }
  return ordered;
}
