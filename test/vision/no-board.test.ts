import { expect, test } from 'vitest';
import { drawCounters } from '../../src/training/generate/obstacles.ts';
import { traceCircle } from '../../src/training/generate/pen.ts';
import { Random } from '../../src/training/generate/random.ts';
import { art, blank, drawBoard, scan } from './pictures.ts';

function cells(columns, rows, size, draw) {
  const pen = blank(columns * size + 100, rows * size + 100, '#f4f4f4');
  pen.context.font = `${size * 0.6}px DejaVuSans`;
  for (let i = 0; i < columns * rows; i++) {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    pen.context.setTransform(1, 0, 0, 1, 50 + column * size, 50 + row * size);
    draw(pen, column, row, size);
  }
  return pen;
}

function fill({ context }, colour, size) {
  context.fillStyle = colour;
  context.fillRect(0, 0, size, size);
}

function variant(columns, rows) {
  return cells(columns, rows, 44, (pen, column, row, size) => {
    fill(pen, (column + row) % 2 ? '#b58863' : '#f0d9b5', size);
    const back = column === columns >> 1 ? 'k' : 'rnbq'[column % 4];
    const piece = { 0: back, 1: 'p', [rows - 2]: 'P', [rows - 1]: back.toUpperCase() }[row];
    if (piece) pen.context.drawImage(art.pieceSets[0].images[piece], 0, 0, size, size);
  });
}

function numbers(side) {
  return cells(side, side, 44, ({ context, random }, _column, _row, size) => {
    context.strokeRect(0, 0, size, size);
    context.fillStyle = 'black';
    if (random.chance(0.45)) context.fillText(String(1 + random.below(9)), 13, 32);
  });
}

function draughts(seed) {
  const pen = drawBoard(blank(440, 440), '8/8/8/8/8/8/8/8', { left: 20, top: 20 });
  const men = [...Array(64).keys()].filter((square) => (square + (square >> 3)) % 2 && (square < 24 || square >= 40));
  drawCounters({ ...pen, random: new Random(seed) }, men);
  return pen;
}

test.each(
  Object.entries({
    'a blank picture': () => blank(500, 500),
    'a single pixel': () => blank(1, 1),
    'a thin strip': () => blank(3000, 2),
    'a sheet of pieces': () =>
      cells(8, 8, 400, ({ context }, column, row, size) => {
        const piece = { 3: 'kqrbnp', 4: 'KQRBNP' }[row]?.[column];
        if (piece) context.drawImage(art.pieceSets[0].images[piece], 0, 0, size, size);
      }),
    sudoku: () => numbers(9),
    'an 8×8 table of numbers': () => numbers(8),
    'a crossword': () =>
      cells(15, 15, 30, (pen, column, row, size) => {
        fill(pen, column % 2 && row % 2 ? 'black' : pen.random.chance(0.15) ? 'black' : 'white', size);
        pen.context.strokeRect(0, 0, size, size);
      }),
    go: () =>
      cells(9, 9, 44, (pen, _column, _row, size) => {
        fill(pen, '#dcb35c', size);
        pen.context.strokeRect(0, 0, size, size);
        pen.context.fillStyle = pen.random.pick(['black', 'white', 'transparent']);
        traceCircle(pen, 0, 0, 20);
        pen.context.fill();
      }),
    'a transparency chequer behind a chess logo': () => {
      const pen = cells(30, 30, 16, (cell, column, row, size) =>
        fill(cell, (column + row) % 2 ? '#ccc' : '#fff', size),
      );
      pen.context.resetTransform();
      pen.context.drawImage(art.pieceSets[0].images.n, 170, 170, 240, 240);
      return pen;
    },
    'draughts (1)': () => draughts(1),
    'draughts (2)': () => draughts(2),
    'draughts (3)': () => draughts(3),
    'a 10×8 variant': () => variant(10, 8),
    'a 10×10 variant': () => variant(10, 10),
    'a 9×9 variant': () => variant(9, 9),
    'a 7×7 variant': () => variant(7, 7),
    'a 6×6 variant': () => variant(6, 6),
    'a 6×8 variant': () => variant(6, 8),
    'a 5×5 variant': () => variant(5, 5),
  }),
)('no board in %s', async (_, draw) => {
  expect((await scan(draw())).boards).toEqual([]);
});

test('the same drawing at 8×8 is a board', async () => {
  expect((await scan(variant(8, 8))).boards).toHaveLength(1);
});
