import { expect, test } from 'vitest';
import { parsePlacement } from '../../src/position/fen.ts';
import { chooseReadings, findDoubtful } from '../../src/vision/squares/plausibility.ts';
import { SQUARE_CLASSES } from '../../src/vision/squares/tiles.ts';

function choose(placement, square, chances) {
  const row = (known) => SQUARE_CLASSES.slice(0, 13).map((name) => known[name] ?? 0);
  const rows = parsePlacement(placement).map((piece) => row({ [piece ?? 'empty']: 1 }));
  rows[square] = row(chances);
  return SQUARE_CLASSES[chooseReadings(rows, findDoubtful(rows)).classes[square]];
}

test('a doubtful square becomes the missing king', () => {
  expect(choose('4k3/8/8/8/8/8/8/8', 60, { Q: 0.7, K: 0.3 })).toBe('K');
});

test('a doubtful pawn on the back rank becomes a bishop', () => {
  expect(choose('4k3/8/8/8/8/8/8/4K3', 2, { p: 0.8, b: 0.2 })).toBe('b');
});

test('a clear square stays, however illegal', () => {
  expect(choose('4k3/8/8/8/8/8/8/8', 60, { Q: 0.985, K: 0.015 })).toBe('Q');
});
