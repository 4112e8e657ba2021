import { median } from '../geometry.ts';
import { indexOfLargest, normalise, sum } from '../networks.ts';
import { CLEAR } from './plausibility.ts';
import { EMPTY, SQUARE_CLASSES, TILE_LENGTH, TILE_SIZE } from './tiles.ts';

/** Points on the body of any piece. */
const BODY: number[] = [14, 17, 20, 23, 25].flatMap((y) => [12, 14, 17, 19].map((x) => (y * TILE_SIZE + x) * 3 + 1));
const FIRST_BLACK = SQUARE_CLASSES.indexOf('p');
const ODDS = 60;

function spreadOf(values: number[]): { mean: number; squares: number } {
  const mean = sum(values) / values.length;
  return { mean, squares: sum(values.map((value) => (value - mean) ** 2)) };
}

/**
 * Grey pieces are White's beside black ones and Black's beside white ones. Where a board's pieces fall plainly into
 * two shades, that settles the colour of the doubtful ones.
 */
export function weighByShade(readings: number[][], tiles: Uint8Array): number[][] {
  const occupied = [...readings.keys()].filter((square) => indexOfLargest(readings[square]) !== EMPTY);
  const doubtful = occupied.filter((square) => Math.max(...readings[square]) < CLEAR);
  if (doubtful.length === 0 || occupied.length < 6) return readings;

  const shadeOf = (square: number): number => median(BODY.map((at) => tiles[square * TILE_LENGTH + at]));
  const shades = occupied.map(shadeOf).sort((a, b) => a - b);
  const splits = shades.slice(3).map((_, i) => [spreadOf(shades.slice(0, i + 2)), spreadOf(shades.slice(i + 2))]);
  const [dark, light] = splits[indexOfLargest(splits.map(([a, b]) => -a.squares - b.squares))];
  const gap = light.mean - dark.mean;
  if (gap < 30 || gap < 4.5 * Math.sqrt((dark.squares + light.squares) / shades.length)) return readings;

  return readings.map((own, square) => {
    const lightness = doubtful.includes(square) ? (shadeOf(square) - dark.mean) / gap : 0.5;
    if (Math.abs(lightness - 0.5) < 0.25) return own;
    const isOtherColour = (kind: number): boolean => kind !== EMPTY && kind < FIRST_BLACK !== lightness > 0.5;
    return normalise(own.map((chance, kind) => (isOtherColour(kind) ? chance / ODDS : chance)));
  });
}
