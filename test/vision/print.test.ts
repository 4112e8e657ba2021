import { describe, expect, test } from 'vitest';
import { rasterOf } from '../../src/training/generate/pen.ts';
import { halosOf } from '../../src/training/generate/pieces.ts';
import { Random } from '../../src/training/generate/random.ts';
import { drawFlatSquares, drawFrame, drawPrintSquares } from '../../src/training/generate/squares.ts';
import { drawMarker } from '../../src/training/generate/turn-signs.ts';
import { photograph, print } from '../../src/training/generate/wear.ts';
import { drawPage, holdAt } from '../../src/training/sets/pages.ts';
import { art, blank, drawBoard, MIDDLEGAME, PAWNLESS, placements, scan } from './pictures.ts';

const halo = await halosOf(art.pieceSets[0]);

function diagram(seed = 1, placement = MIDDLEGAME, squares = (pen) => drawPrintSquares(pen, false)) {
  const pen = { ...blank(640, 640, 'white'), random: new Random(seed) };
  drawBoard(pen, placement, { left: 100, top: 100, width: 440, squares, halo });
  drawFrame(pen, 'black');
  pen.context.fillStyle = 'black';
  pen.context.font = '50px DejaVuSerif';
  return pen;
}

describe('print', () => {
  test.each([1, 2, 3, 4, 5, 6])('hatched or dotted squares in uneven ink (seed %i)', async (seed) => {
    expect(placements(await scan(await print(rasterOf(diagram(seed)), new Random(seed), 40)))).toEqual([MIDDLEGAME]);
  });

  test('a frame whose dark squares have faded away', async () => {
    const faded = diagram(1, MIDDLEGAME, (pen) => drawFlatSquares(pen, '#fff', '#fdfdfd'));
    expect(placements(await scan(faded))).toEqual([MIDDLEGAME]);
  });

  test('a tight crop with both back ranks full', async () => {
    const start = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR';
    const crop = (image) => image.extract({ left: 102, top: 102, width: 436, height: 436 }).png();
    expect(placements(await scan(diagram(2, start), {}, crop))).toEqual([start]);
  });
});

describe('photos', () => {
  test.each([10, 45, 90, 135, 180, 260])('turned by %i°, with perspective and a curved page', async (degrees) => {
    const held = holdAt(rasterOf(diagram(3)), { angle: (degrees * Math.PI) / 180, tilt: 0.15, curve: 0.025 });
    const result = await scan(await photograph(held, new Random(degrees), 40, false));
    expect(placements(result)).toEqual([MIDDLEGAME]);
    expect(result.boards[0].bottom).toBe('white');
  });

  test.each([1, 2, 3])('of a screen, with moiré and glare (seed %i)', async (seed) => {
    const screen = rasterOf(drawBoard(blank(600, 600), MIDDLEGAME, { left: 80, top: 80, width: 440 }));
    const held = holdAt(screen, { angle: -0.1, tilt: -0.2, curve: 0 });
    expect(placements(await scan(await photograph(held, new Random(seed), 55, true)))).toEqual([MIDDLEGAME]);
  });

  test('a sideways page of twelve comes in reading order, each with its own side to move', async () => {
    const { raster, boards } = await drawPage(art, new Random(5), { columns: 3, rows: 4, square: 30 });
    const result = await scan(holdAt(raster, { angle: Math.PI / 2 + 0.04, tilt: 0.06, curve: 0.01 }));
    expect(result.boards.map(({ fen }) => fen.split(' ', 2))).toEqual(
      boards.map(({ placement, turn }) => [placement, turn]),
    );
  });
});

describe('what is printed beside a diagram', () => {
  test.each([
    ['Black to play', 200, 900, 'black'],
    ['27. Black to move and win', 20, -50, 'black'],
    ['White to move', 200, 900, 'white'],
    ['Ход чёрных', 230, 900, 'black'],
    ['B', -80, 80, 'black'],
    ['W', -90, 80, 'white'],
  ])('%s', async (text, x, y, turn) => {
    const pen = diagram();
    pen.context.fillText(text, x, y);
    expect((await scan(pen)).boards[0]).toMatchObject({ bottom: 'white', turn, turnBasis: 'printed' });
  });

  test.each(
    [1, 2, 3, 4].flatMap((seed) => [
      ['white', seed],
      ['black', seed],
    ]),
  )('a marker for %s (seed %i)', async (turn, seed) => {
    const pen = diagram();
    drawMarker({ ...pen, random: new Random(seed) }, turn, 840, 20, 50, 'black');
    expect((await scan(pen)).boards[0]).toMatchObject({ turn, turnBasis: 'printed' });
  });

  test("the players' colours above and below say nothing of the turn", async () => {
    const pen = diagram();
    pen.context.fillText('Black', 330, -40);
    expect((await scan(pen)).boards[0].turnBasis).toBe('guess');
  });

  test("print is White's view, and so wins that half of a side", async () => {
    const { boards } = await scan(diagram(1, PAWNLESS), { side: 'black' });
    expect(boards[0]).toMatchObject({ fen: `${PAWNLESS} b - - 0 1`, bottom: 'white', overruled: 'bottom' });
  });
});
