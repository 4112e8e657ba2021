import { describe, expect, test } from 'vitest';
import { parseFen } from '../../src/position/fen.ts';
import { drawOverlays } from '../../src/training/generate/overlays.ts';
import { atSquare, rasterOf } from '../../src/training/generate/pen.ts';
import { Random } from '../../src/training/generate/random.ts';
import { drawFlatSquares } from '../../src/training/generate/squares.ts';
import { makeCrops } from '../../src/training/sets/crops.ts';
import { toRaster } from '../../src/training/generate/wear.ts';
import sharp from 'sharp';
import { art, blank, drawBoard, MIDDLEGAME, PAWNLESS, placements, scan } from './pictures.ts';

describe('finding a board on a screen', () => {
  test.each([
    ['an exact crop', [400, 400], {}],
    ['110 px on a 4K screen', [3840, 2160], { left: 2901, top: 1333, width: 110 }],
    ['110 px alone', [110, 110], { width: 110 }],
    ['far down a scrolling screenshot', [720, 10_000], { left: 60, top: 8765, width: 300 }],
    ['stretched', [700, 500], { left: 30, top: 40, width: 620, height: 410 }],
    ['a pale theme', [500, 500], { left: 50, top: 50, squares: (pen) => drawFlatSquares(pen, '#fff', '#eee') }],
  ])('%s', async (_, [width, height], options) => {
    const result = await scan(drawBoard(blank(width, height), MIDDLEGAME, options));
    expect(placements(result)).toEqual([MIDDLEGAME]);
    expect(result.boards[0].uncertain).toEqual([]);
  });

  test('gives the corners to within a pixel or two', async () => {
    const { boards } = await scan(drawBoard(blank(900, 600), MIDDLEGAME, { left: 211, top: 57, width: 433 }));
    const expected = [211, 57, 644, 57, 644, 490, 211, 490];
    boards[0].corners.flat().forEach((value, i) => expect(Math.abs(value - expected[i])).toBeLessThan(2));
  });

  test('reads a dimmed board', async () => {
    const pen = drawBoard(blank(400, 400), MIDDLEGAME);
    pen.context.fillStyle = 'rgba(0,0,0,0.7)';
    pen.context.fillRect(0, 0, 800, 800);
    expect(placements(await scan(pen))).toEqual([MIDDLEGAME]);
  });

  test("survives Telegram's recompression", async () => {
    const pen = drawBoard(blank(2560, 1440), MIDDLEGAME, { left: 700, top: 300, width: 420 });
    expect(placements(await scan(pen, {}, (image) => image.resize(1280).jpeg({ quality: 70 })))).toEqual([MIDDLEGAME]);
  });

  test.each([1, 2, 3, 4])('reads under arrows, badges and cursors (seed %i)', async (seed) => {
    const pen = drawBoard(blank(480, 480), MIDDLEGAME, { width: 480 });
    drawOverlays({ ...pen, random: new Random(seed) }, parseFen(MIDDLEGAME).board, 3);
    expect(placements(await scan(pen))).toEqual([MIDDLEGAME]);
  });

  test("reads a board whose far side's pieces are upside down", async () => {
    const pen = drawBoard(blank(400, 400), MIDDLEGAME.replace(/^(.*?\/){4}/, '8/8/8/8/'));
    parseFen(MIDDLEGAME)
      .board.slice(0, 32)
      .forEach((piece, square) => {
        if (piece)
          atSquare(pen, square, () => {
            pen.context.rotate(Math.PI);
            pen.context.drawImage(art.pieceSets[0].images[piece], -50, -50, 100, 100);
          });
      });
    expect(placements(await scan(pen))).toEqual([MIDDLEGAME]);
  });

  test('reads generated crops, as PNG and JPEG', async () => {
    for await (const { bytes, boards } of makeCrops(art, 1, 8)) {
      const result = await scan(await toRaster(sharp(bytes)), { bottom: boards[0].bottom });
      expect(placements(result)).toEqual([boards[0].placement]);
    }
  });
});

describe('several boards', () => {
  test('leaves out an empty one', async () => {
    const pen = drawBoard(blank(900, 440), '8/8/8/8/8/8/8/8', { left: 20, top: 20 });
    expect(placements(await scan(drawBoard(pen, MIDDLEGAME, { left: 470, top: 60, width: 320 })))).toEqual([
      MIDDLEGAME,
    ]);
  });

  test('puts a whole board before a partial one that touches it', async () => {
    const pen = drawBoard(blank(600, 460), MIDDLEGAME, { left: -240, width: 450 });
    expect(placements(await scan(drawBoard(pen, PAWNLESS, { left: 210, top: 30, width: 384 })))[0]).toBe(PAWNLESS);
  });

  test('puts the most prominent first', async () => {
    const pen = drawBoard(blank(900, 640), PAWNLESS, { left: 20, top: 20, width: 140 });
    const result = await scan(drawBoard(pen, MIDDLEGAME, { left: 250, top: 20, width: 600 }), { bottom: 'white' });
    expect(placements(result)).toEqual([MIDDLEGAME, PAWNLESS]);
  });

  test('gives twelve in reading order, and counts the rest', async () => {
    const pen = blank(1000, 600);
    const shown = art.positions
      .filter((_, i) => i % 5 === 0)
      .slice(0, 14)
      .map(({ fen }) => fen.split(' ')[0]);
    shown.forEach((placement, i) =>
      drawBoard(pen, placement, { left: 10 + (i % 5) * 196, top: 10 + Math.floor(i / 5) * 196, width: 184 }),
    );
    const result = await scan(pen);
    expect(placements(result)).toEqual(shown.slice(0, 12));
    expect(result.omitted).toBe(2);
  });
});

describe('doubt', () => {
  test.each([
    ['a blank dialog', () => {}],
    ['a dialog with text', (context) => [350, 410, 470].forEach((y) => context.fillText('You won by time', 210, y))],
  ])('squares under %s are uncertain', async (_, write) => {
    const pen = drawBoard(blank(480, 480), MIDDLEGAME, { width: 480 });
    pen.context.fillStyle = 'white';
    pen.context.fillRect(195, 295, 410, 210);
    pen.context.fillStyle = 'black';
    pen.context.font = '44px DejaVuSans';
    write(pen.context);
    const { boards } = await scan(pen);
    expect(boards[0].uncertain).toEqual(expect.arrayContaining(['c4', 'd4', 'e4', 'f4', 'c5', 'd5', 'e5', 'f5']));
  });

  test('one square under a blank label is uncertain', async () => {
    const pen = drawBoard(blank(480, 480), MIDDLEGAME, { width: 480 });
    pen.context.fillStyle = '#333';
    pen.context.fillRect(285, 390, 130, 125);
    expect((await scan(pen)).boards[0].uncertain).toContain('d4');
  });

  test('a rank that is cut off is uncertain, and the rest stays in place', async () => {
    const { boards } = await scan(rasterOf(drawBoard(blank(460, 385), MIDDLEGAME, { left: 30, top: 30 })));
    expect(boards[0].fen.split('/').slice(0, 7)).toEqual(MIDDLEGAME.split('/').slice(0, 7));
    expect(boards[0].uncertain).toEqual(expect.arrayContaining([...'abcdefgh'].map((file) => `${file}1`)));
  });

  test.each(['8/8/8/3Q4/8/8/1p6/8', 'k7/8/8/8/8/2K2K2/8/P7'])(
    'an illegal diagram comes back as drawn: %s',
    async (placement) => {
      const result = await scan(drawBoard(blank(400, 400), placement), { bottom: 'white' });
      expect(placements(result)).toEqual([placement]);
      expect(result.boards[0]).toMatchObject({ uncertain: [], lichess: expect.stringContaining('/editor/') });
      expect(result.boards[0].problems).not.toEqual([]);
    },
  );
});
