import type { Box } from '../blobs.ts';
import { contains, type Point, type Quad } from '../geometry.ts';
import type { Level } from './pyramid.ts';

/** In picture pixels. */
const CELL = 48;
/** Levels finer than this cost the most, and hold only small boards that a coarser one has already hinted at. */
const FINEST_FULL_SEARCH = 4;
const SMALL_PICTURE = 150_000;
const HINT_REACH = 2;

const [OPEN, HINTED, TAKEN] = [0, 1, 2];

/** The parts of the picture that are still worth searching. */
export class SearchArea {
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: Uint8Array;
  private readonly taken: Quad[] = [];
  private readonly small: boolean;

  constructor(width: number, height: number) {
    this.columns = Math.ceil(width / CELL);
    this.rows = Math.ceil(height / CELL);
    this.cells = new Uint8Array(this.columns * this.rows);
    this.small = width * height < SMALL_PICTURE;
  }

  isTaken([x, y]: Point): boolean {
    return this.taken.some((quad) => contains(quad, x, y));
  }

  take(quad: Quad): void {
    this.taken.push(quad);
    const [xs, ys] = [0, 1].map((axis) => quad.map((corner) => corner[axis] / CELL));
    this.forEachIn(
      { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys) },
      (cell, column, row) => {
        if (contains(quad, (column + 0.5) * CELL, (row + 0.5) * CELL)) this.cells[cell] = TAKEN;
      },
    );
  }

  /** Something like one square of a chequer was seen here. */
  hint([x, y]: Point): void {
    const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    this.forEachIn(
      { left: column - HINT_REACH, right: column + HINT_REACH, top: row - HINT_REACH, bottom: row + HINT_REACH },
      (cell) => {
        if (this.cells[cell] === OPEN) this.cells[cell] = HINTED;
      },
    );
  }

  /** Runs of cells, in the level's pixels. */
  boxesOn({ scale }: Level): Box[] {
    const everywhere = this.small || scale >= FINEST_FULL_SEARCH;
    const isWanted = (cell: number): boolean =>
      this.cells[cell] === HINTED || (everywhere && this.cells[cell] === OPEN);
    const pixel = (cells: number): number => Math.floor((cells * CELL) / scale / 2) * 2;
    const boxes: Box[] = [];
    for (let row = 0; row < this.rows; row++) {
      for (let column = 0; column < this.columns; column++) {
        const first = column;
        while (column < this.columns && isWanted(row * this.columns + column)) column++;
        if (column === first) continue;
        const box = { left: pixel(first), right: pixel(column), top: pixel(row), bottom: pixel(row + 1) };
        const above = boxes.findLast(
          ({ left, right, bottom }) => left === box.left && right === box.right && bottom === box.top,
        );
        if (above) above.bottom = box.bottom;
        else boxes.push(box);
      }
    }
    return boxes;
  }

  private forEachIn(
    { left, top, right, bottom }: Box,
    visit: (cell: number, column: number, row: number) => void,
  ): void {
    for (let row = Math.max(0, Math.floor(top)); row <= Math.min(this.rows - 1, bottom); row++) {
      for (let column = Math.max(0, Math.floor(left)); column <= Math.min(this.columns - 1, right); column++) {
        visit(row * this.columns + column, column, row);
      }
    }
  }
}
