import { createRequire } from 'node:module';
import sharp, { type Sharp } from 'sharp';
import { colourOf } from '../../src/position/board.ts';
import { parsePlacement } from '../../src/position/fen.ts';
import { renderBoard } from '../../src/render/render-board.ts';

export const MIDDLEGAME = 'r1bq1rk1/2p1bppp/p1np1n2/1p2p3/4P3/1BP2N1P/PP1P1PP1/RNBQR1K1';
export const ENDGAME = '8/5pk1/6p1/7p/3R3P/r5P1/5PK1/8';

export function placementOf(fen: string): string {
  return fen.split(' ')[0];
}

export function blank(width: number, height: number, background = '#e9e6e0'): Sharp {
  return sharp({ create: { width, height, channels: 3, background }, limitInputPixels: false });
}

/** An exact crop of a board with no coordinates, White at the bottom, in the pieces that chessboard-element carries. */
export async function diagram(placement: string, { light = '#eeeed2', dark = '#769656' } = {}): Promise<Buffer> {
  const { resolve } = createRequire(import.meta.url);
  const squares = Array.from({ length: 64 }, (_, cell) => {
    const fill = (cell + (cell >> 3)) % 2 ? dark : light;
    return `<rect x="${(cell % 8) * 80}" y="${(cell >> 3) * 80}" width="80" height="80" fill="${fill}"/>`;
  });
  const pieces = parsePlacement(placement)!.flatMap((piece, cell) => {
    if (!piece) return [];
    const input = resolve(`chessboard-element/chesspieces/wikipedia/${colourOf(piece)[0]}${piece.toUpperCase()}.png`);
    return [{ input, left: (cell % 8) * 80, top: (cell >> 3) * 80 }];
  });
  return sharp(Buffer.from(`<svg width="640" height="640">${squares.join('')}</svg>`))
    .composite(pieces)
    .png()
    .toBuffer();
}

/** A window with a drawn board in it, whose squares run from (226, 126) to (738, 638). */
export async function screenshot(placement = MIDDLEGAME, bottom: 'white' | 'black' = 'white'): Promise<Buffer> {
  const input = await renderBoard(`${placement} ${bottom[0]}`, { bottom });
  return blank(1280, 800)
    .composite([{ input, left: 200, top: 100 }])
    .removeAlpha()
    .png()
    .toBuffer();
}

/** A board that fills most of the height of a picture of any size. */
export async function enlarged(width: number, height: number): Promise<Sharp> {
  const input = await sharp(await diagram(MIDDLEGAME))
    .resize(Math.round(Math.min(width, height) * 0.7))
    .toBuffer();
  return blank(width, height).composite([{ input }]).removeAlpha();
}

/** As Paint saves it: 24 bits, rows from the bottom, padded to four bytes. */
export async function toBmp(picture: Buffer): Promise<Buffer> {
  const { data, info } = await sharp(picture).removeAlpha().flip().raw().toBuffer({ resolveWithObject: true });
  const stride = Math.ceil((info.width * 3) / 4) * 4;
  const file = Buffer.alloc(54 + stride * info.height);
  file.write('BM');
  [file.length, 0, 54, 40, info.width, info.height, (24 << 16) | 1].forEach((value, field) =>
    file.writeInt32LE(value, 2 + field * 4),
  );
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    const at = 54 + Math.floor(pixel / info.width) * stride + (pixel % info.width) * 3;
    for (let channel = 0; channel < 3; channel++) file[at + channel] = data[pixel * 3 + 2 - channel];
  }
  return file;
}
