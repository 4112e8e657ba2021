import { afterAll, describe, expect, it } from 'vitest';
import { ScanError, createScanner } from '../../src/index.ts';
import { LARGE_FILES, SMALL_FILES } from '../support/formats.ts';
import { ENDGAME, MIDDLEGAME, blank, placementOf, screenshot } from '../support/pictures.ts';

const scanner = await createScanner();
afterAll(() => scanner.close());

describe('a file as people save it', () => {
  it.each(Object.entries({ ...SMALL_FILES, ...LARGE_FILES }))('%s gives the same position', async (name, make) => {
    const { boards, notes } = await scanner.scan(await make());
    expect(boards.map(({ fen }) => placementOf(fen))).toEqual([MIDDLEGAME]);
    expect(notes).toEqual(name.startsWith('animated') ? ['This is an animation; I read its first frame.'] : []);
  });

  it("gives corners in the picture's own pixels, though it was shrunk", async () => {
    const { width, boards } = await scanner.scan(await LARGE_FILES['50-megapixel JPEG']());
    expect(width).toBe(8160);
    expect(Math.hypot(boards[0].corners[0][0] - 1938, boards[0].corners[0][1] - 918)).toBeLessThan(40);
  });
});

it.each([
  [1, 1],
  [1, 5000],
  [5000, 2],
  [900, 700],
])('finds no board in a blank %d × %d picture', async (width, height) => {
  expect((await scanner.scan(await blank(width, height).png().toBuffer())).boards).toEqual([]);
});

it('keeps simultaneous scans apart', async () => {
  const placements = [MIDDLEGAME, ENDGAME, ENDGAME, MIDDLEGAME];
  const results = await Promise.all(placements.map(async (placement) => scanner.scan(await screenshot(placement))));
  expect(results.map(({ boards }) => placementOf(boards[0].fen))).toEqual(placements);
});

it("tells a caller's mistake from a bad file", async () => {
  await expect(scanner.scan('board.png')).rejects.toThrow(TypeError);
  await expect(scanner.scan(await screenshot(), { side: 'b' })).rejects.toThrow('one of white, black for side');
  await expect(createScanner({ workers: -1 })).rejects.toThrow(TypeError);
  await expect(scanner.scan(new Uint8Array(9))).rejects.toThrow(ScanError);
});
