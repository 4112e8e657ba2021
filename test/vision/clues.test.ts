import { describe, expect, test } from 'vitest';
import { blank, drawBoard, MIDDLEGAME, PAWNLESS, scan } from './pictures.ts';

async function read(placement, options = {}, hints = {}) {
  const pen = drawBoard(blank(560, 560), placement, { left: 40, top: 40, width: 480, ...options });
  return (await scan(pen, hints)).boards[0];
}

describe('the way up', () => {
  test.each([
    ['inside', true],
    ['inside', false],
    ['outside', true],
    ['outside', false],
  ])('from coordinates %s a pawnless board (flipped: %s)', async (coordinates, flipped) => {
    expect(await read(PAWNLESS, { coordinates, flipped })).toMatchObject({
      fen: expect.stringContaining(PAWNLESS),
      bottom: flipped ? 'black' : 'white',
      bottomBasis: 'coordinates',
    });
  });

  test("from a pawn's move, where the position suggests the opposite", async () => {
    const race = '8/1P4K1/8/8/8/8/1k4p1/8';
    expect(await read(race, { flipped: true, highlight: ['b6', 'b7'] })).toMatchObject({
      fen: `${race} b - - 0 1`,
      bottomBasis: 'last-move',
    });
  });

  test('from the position', async () => {
    expect(await read(MIDDLEGAME, { flipped: true })).toMatchObject({
      fen: `${MIDDLEGAME} b KQ - 0 1`,
      bottomBasis: 'position',
      turnBasis: 'guess',
    });
  });
});

describe('the side to move', () => {
  test.each([
    ['a knight move', MIDDLEGAME, ['g1', 'f3'], 'b', 'f3'],
    ['castling, marked to the king', MIDDLEGAME, ['e8', 'g8'], 'w', 'g8'],
    ["castling, marked to the rook's corner", MIDDLEGAME, ['e8', 'h8'], 'w', 'g8'],
    ['promotion to a knight', '3N4/8/8/8/k7/7p/5K2/8', ['d7', 'd8'], 'b', 'd8'],
  ])('after %s', async (_, placement, highlight, turn, to) => {
    const board = await read(placement, { highlight, coordinates: 'inside' });
    expect(board.fen.split(' ', 2)).toEqual([placement, turn]);
    expect(board).toMatchObject({ turnBasis: 'last-move', lastMove: { from: highlight[0], to }, uncertain: [] });
  });

  test('after a move whose squares are outlined', async () => {
    const pen = drawBoard(blank(480, 480), MIDDLEGAME, { width: 480 });
    pen.context.strokeStyle = '#11d';
    pen.context.lineWidth = 6;
    pen.context.strokeRect(603, 703, 94, 94);
    pen.context.strokeRect(503, 503, 94, 94);
    expect((await scan(pen)).boards[0]).toMatchObject({ turn: 'black', lastMove: { from: 'g1', to: 'f3' } });
  });

  test('marked squares that no move joins are no move', async () => {
    expect(await read(MIDDLEGAME, { highlight: ['a5', 'f3'] })).toMatchObject({
      turnBasis: 'guess',
      lastMove: null,
      uncertain: [],
    });
  });

  test.each([false, true])('a double step allows en passant (flipped: %s)', async (flipped) => {
    const placement = 'rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR';
    expect((await read(placement, { flipped, highlight: ['d7', 'd5'] })).fen).toBe(`${placement} w KQkq d6 0 1`);
  });

  test('from a caption in a dark bar on a light page', async () => {
    const pen = drawBoard(blank(700, 700, '#eee'), MIDDLEGAME, { left: 100, top: 60, width: 480 });
    pen.context.fillStyle = '#222';
    pen.context.fillRect(0, 800, 800, 95);
    pen.context.fillStyle = 'white';
    pen.context.font = '36px DejaVuSans';
    pen.context.fillText('Black to move', 280, 862);
    expect((await scan(pen)).boards[0]).toMatchObject({ turn: 'black', turnBasis: 'printed' });
  });

  test('the side in check moves', async () => {
    expect(await read('4k3/pp6/8/8/8/8/PP2R3/6K1')).toMatchObject({ turn: 'black', turnBasis: 'check' });
  });
});

describe('hints', () => {
  const whiteView = { coordinates: 'inside' };

  test.each([
    ['a side sets both', {}, { side: 'black' }, ['black', 'black', null]],
    ['coordinates win the way up', whiteView, { side: 'black' }, ['white', 'black', 'bottom']],
    [
      'a highlight wins the turn',
      { highlight: ['e6', 'e5'], flipped: true },
      { side: 'black' },
      ['black', 'white', 'turn'],
    ],
    [
      'the picture never wins both',
      { ...whiteView, highlight: ['e6', 'e5'] },
      { side: 'black' },
      ['white', 'black', 'bottom'],
    ],
    [
      'bottom and turn are absolute',
      { ...whiteView, highlight: ['e6', 'e5'] },
      { bottom: 'black', turn: 'black' },
      ['black', 'black', null],
    ],
    ['a caption sets the turn alone', whiteView, { captionTurn: 'black' }, ['white', 'black', null]],
  ])('%s', async (_, options, hints, expected) => {
    const { bottom, turn, overruled } = await read(PAWNLESS, options, hints);
    expect([bottom, turn, overruled]).toEqual(expected);
  });

  test("among several boards, one's own sign beats the caption that they share", async () => {
    const pen = drawBoard(blank(900, 440), MIDDLEGAME, { left: 20, top: 20, highlight: ['e8', 'g8'] });
    const { boards } = await scan(drawBoard(pen, MIDDLEGAME, { left: 480, top: 20 }), { captionTurn: 'black' });
    expect(boards.map(({ turn }) => turn)).toEqual(['white', 'black']);
  });
});
