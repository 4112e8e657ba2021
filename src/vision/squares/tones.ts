import { median, medianInPlace } from '../geometry.ts';
import { TILE_LENGTH, TILE_SIZE } from './tiles.ts';

export type Rgb = [red: number, green: number, blue: number];

/** A square's own colour, behind whatever stands on it, against what the rest of the board says it should be. */
export interface Tone {
  seen: Rgb;
  expected: Rgb;
}

/** Along the top and the sides, and in the bottom corners: a piece's base fills the rest. */
const RIM: number[] = [
  ...[2, 5, 8, 23, 26, 29].map((x) => [x, 2]),
  ...[5, 8, 11, 14, 17, 20, 23, 26, 29].flatMap((y) => [[2, y], [29, y]]),
  ...[4, 6].flatMap((inset) => [[inset, 5], [31 - inset, 5], [inset, 8], [31 - inset, 8]]),
].map(([x, y]) => (y * TILE_SIZE + x) * 3); // prettier-ignore

export function parityOf(square: number): number {
  return (square + (square >> 3)) & 1;
}

export function difference(a: Rgb, b: Rgb): Rgb {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function magnitude([red, green, blue]: Rgb): number {
  return Math.sqrt(red * red + green * green + blue * blue);
}

/** The part of a colour that is not grey. */
export function chroma([red, green, blue]: Rgb): Rgb {
  const grey = (red + green + blue) / 3;
  return [red - grey, green - grey, blue - grey];
}

export function medianColour(colours: Rgb[]): Rgb {
  return [0, 1, 2].map((channel) => median(colours.map((colour) => colour[channel]))) as Rgb;
}

/** For each square, the nearby squares of its colour. */
const PEERS: number[][] = Array.from({ length: 64 }, (_, square) => {
  const gap = (other: number): number => ((other & 7) - (square & 7)) ** 2 + ((other >> 3) - (square >> 3)) ** 2;
  const others = [...Array(64).keys()].filter((other) => other !== square && parityOf(other) === parityOf(square));
  return others.sort((a, b) => gap(a) - gap(b)).slice(0, 9);
});

const samples: number[] = [];

function rimMedian(tiles: Uint8Array, start: number): number {
  for (let i = 0; i < RIM.length; i++) samples[i] = tiles[start + RIM[i]];
  return medianInPlace(samples, RIM.length);
}

/** `evenLight` compares each square with the whole board; otherwise with those near it. */
export function measureTones(tiles: Uint8Array, evenLight: boolean): Tone[] {
  const seen = Array.from({ length: 64 }, (_, square): Rgb => {
    const start = square * TILE_LENGTH;
    return [rimMedian(tiles, start), rimMedian(tiles, start + 1), rimMedian(tiles, start + 2)];
  });
  const overall = [0, 1].map((parity) => medianColour(seen.filter((_, square) => parityOf(square) === parity)));
  return seen.map((colour, square) => ({
    seen: colour,
    expected: evenLight ? overall[parityOf(square)] : medianColour(PEERS[square].map((peer) => seen[peer])),
  }));
}

/** Whether the board looks like ink on paper: no colour of its own, and light squares as light as anything on it. */
export function looksPrinted(tones: Tone[], levels: Float32Array): boolean {
  const [first, second] = [0, 1].map((parity) =>
    medianColour(tones.filter((_, square) => parityOf(square) === parity).map((tone) => tone.seen)),
  );
  const paper = first[1] > second[1] ? first : second;
  return magnitude(chroma(difference(first, second))) < 14 && levels[paper[1]] > 0.6;
}
