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

/** For each of the squares, from 0 in the middle of the darker group to 1 in the lighter. Null without two plain groups. */
function measureLightness(squares: number[], tiles: Uint8Array): number[] | null {
  const shades = squares.map((square) => median(BODY.map((at) => tiles[square * TILE_LENGTH + at])));
  const sorted = shades.toSorted((a, b) => a - b);
  const splits = sorted.slice(3).map((_, i) => [spreadOf(sorted.slice(0, i + 2)), spreadOf(sorted.slice(i + 2))]);
  const [dark, light] = splits[indexOfLargest(splits.map(([a, b]) => -a.squares - b.squares))];
  const gap = light.mean - dark.mean;
  if (gap < 30 || gap < 4.5 * Math.sqrt((dark.squares + light.squares) / shades.length)) return null;
  return shades.map((shade) => (shade - dark.mean) / gap);
}

/**
 * Grey pieces are White's beside black ones and Black's beside white ones, which no single tile shows. Where a board's
 * pieces fall plainly into two shades, that settles the colour of the doubtful ones. If the network has called nearly
 * all of them one colour, it settles every one.
 */
export function weighByShade(readings: number[][], tiles: Uint8Array): number[][] {
  const best = readings.map(indexOfLargest);
  const occupied = [...best.keys()].filter((square) => best[square] !== EMPTY);
  const isDoubtful = (square: number): boolean => readings[square][best[square]] < CLEAR;
  const whites = occupied.filter((square) => best[square] < FIRST_BLACK).length;
  const oneSided = Math.abs(whites / occupied.length - 0.5) > 0.2;
  const lightness =
    occupied.length >= 6 && (oneSided || occupied.some(isDoubtful)) && measureLightness(occupied, tiles);
  if (!lightness) return readings;

  const lights = lightness.filter((value) => value > 0.5).length;
  const misled = oneSided && Math.abs(lights - whites) >= 4 && Math.abs(lights / occupied.length - 0.5) < 0.15;
  return readings.map((own, square) => {
    const value = lightness[occupied.indexOf(square)] ?? 0.5;
    if (Math.abs(value - 0.5) < 0.25 || !(misled || isDoubtful(square))) return own;
    const isOtherColour = (kind: number): boolean => kind !== EMPTY && kind < FIRST_BLACK !== value > 0.5;
    return normalise(own.map((chance, kind) => (isOtherColour(kind) ? chance / (misled ? ODDS ** 2 : ODDS) : chance)));
  });
}
