import { TILE_LENGTH, TILE_SIZE } from '../squares/tiles.ts';
import { chroma, difference, magnitude, type Rgb, type Tone } from '../squares/tones.ts';

const LAST = TILE_SIZE - 1;
const ROW = TILE_SIZE * 3;
/** For each side of a tile: where it starts, the step along it and the step inwards. */
const SIDES = [
  [0, 3, ROW],
  [LAST * ROW, 3, -ROW],
  [0, ROW, 3],
  [LAST * 3, ROW, -3],
];
const VIVID = 45;

function lineColour(tiles: Uint8Array, start: number, along: number): Rgb {
  const mean = (at: number): number => (tiles[at + 6 * along] + tiles[at + 16 * along] + tiles[at + 25 * along]) / 3;
  return [mean(start), mean(start + 1), mean(start + 2)];
}

/** Desktop programs mark a move by drawing a coloured line round its squares. Treats such a square as tinted. */
export function withOutlines(tones: Tone[], tiles: Uint8Array): Tone[] {
  return tones.map((tone, square) => {
    const vividness = (colour: Rgb): number =>
      Math.min(
        magnitude(chroma(difference(colour, tone.expected))),
        magnitude(chroma(difference(colour, tones[square ^ 1].expected))),
      );
    let seen = tone.seen;
    for (const [first, along, inwards] of SIDES) {
      const start = square * TILE_LENGTH + first;
      const [outer, inner] = [lineColour(tiles, start, along), lineColour(tiles, start + inwards, along)];
      seen = vividness(outer) > vividness(inner) ? outer : inner;
      if (vividness(seen) < VIVID) return tone;
    }
    return { ...tone, seen };
  });
}
