import sharp from 'sharp';
import { expect, it } from 'vitest';
import { PIECES, squareAt } from '../../src/position/board.ts';
import { makePlacement } from '../../src/position/fen.ts';
import { MARGIN, SQUARE_SIZE } from '../../src/render/layout.ts';
import { renderBoard } from '../../src/render/render-board.ts';
import { MIDDLEGAME } from '../support/pictures.ts';

/** The cells, counted from the top left, in which two drawings differ. */
async function changedCells(first: Buffer, second: Buffer) {
  const cut = (png: Buffer, cell: number) =>
    sharp(png)
      .extract({
        left: MARGIN + (cell % 8) * SQUARE_SIZE,
        top: MARGIN + (cell >> 3) * SQUARE_SIZE,
        width: SQUARE_SIZE,
        height: SQUARE_SIZE,
      })
      .raw()
      .toBuffer();
  const changed = [];
  for (let cell = 0; cell < 64; cell++)
    if (!(await cut(first, cell)).equals(await cut(second, cell))) changed.push(cell);
  return changed;
}

it('puts pieces and marks on their squares, from either side', async () => {
  const empty = await renderBoard('8/8/8/8/8/8/8/8');
  const marks = { uncertain: ['h8'], lastMove: { from: 'a2', to: 'a1' } } as const;
  expect(await changedCells(empty, await renderBoard('1n6/8/8/8/8/8/8/8', marks))).toEqual([1, 7, 48, 56]);
  expect(await changedCells(empty, await renderBoard('1n6/8/8/8/8/8/8/8', { ...marks, bottom: 'black' }))).toEqual([
    7, 15, 56, 62,
  ]);
});

it('shows whose move it is, and a king in check', async () => {
  const [white, black] = await Promise.all(['w', 'b'].map((turn) => renderBoard(`${MIDDLEGAME} ${turn}`)));
  expect(white.equals(black)).toBe(false);
  expect(await changedCells(white, black)).toEqual([]);
  const check = '4k3/8/8/8/8/8/4R3/4K3';
  expect(await changedCells(await renderBoard(`${check} w`), await renderBoard(`${check} b`))).toEqual([4]);
});

it('stays under 60 KB with 32 scattered pieces and many marks', async () => {
  const board = Array.from({ length: 64 }, (_, index) =>
    index % 4 < 2 ? PIECES[(index * 7 + (index >> 2)) % 12] : null,
  );
  const uncertain = [1, 9, 20, 33, 42, 60].map(squareAt);
  expect((await renderBoard(makePlacement(board), { uncertain })).length).toBeLessThan(60_000);
});

it('refuses what is not a FEN', async () => {
  await expect(renderBoard('<svg>')).rejects.toThrow(TypeError);
});
