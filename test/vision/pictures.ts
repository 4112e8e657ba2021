import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { loadEngine } from '../../src/inference/engine.ts';
import { indexOfSquare } from '../../src/position/board.ts';
import { parseFen } from '../../src/position/fen.ts';
import { scanPicture } from '../../src/scanner/scan-picture.ts';
import { loadArt } from '../../src/training/generate/art.ts';
import { writeBundledArt } from '../../src/training/generate/bundled-art.ts';
import { createPen, rasterOf, UNIT } from '../../src/training/generate/pen.ts';
import { drawPieces } from '../../src/training/generate/pieces.ts';
import { Random } from '../../src/training/generate/random.ts';
import { drawFlatSquares, tintSquare } from '../../src/training/generate/squares.ts';
import { toSharp } from '../../src/training/generate/wear.ts';

export const MIDDLEGAME = 'r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP3PPP/R2QKB1R';
export const PAWNLESS = '8/2k5/8/4r3/8/1B6/5K2/6R1';

const folder = mkdtempSync(join(tmpdir(), 'fenlens-art-'));
await writeBundledArt(folder);
export const art = await loadArt(folder);
rmSync(folder, { recursive: true });
const engine = await loadEngine();
afterAll(() => engine.close());

export function blank(width, height, colour = '#2b2926') {
  const pen = createPen(art, new Random(1), width, height);
  pen.context.fillStyle = colour;
  pen.context.fillRect(0, 0, width, height);
  return pen;
}

/** Leaves the pen in the board's units, for whatever is drawn on or beside it next. */
export function drawBoard(pen, placement, options = {}) {
  const { left = 0, top = 0, width = 400, height = width, flipped = false, highlight = [], coordinates } = options;
  const { squares = () => drawFlatSquares(pen, '#f0d9b5', '#b58863'), halo } = options;
  const { context } = pen;
  const { board } = parseFen(placement);
  context.setTransform(width / 8 / UNIT, 0, 0, height / 8 / UNIT, left, top);
  squares(pen);
  for (const square of highlight)
    tintSquare(pen, flipped ? 63 - indexOfSquare(square) : indexOfSquare(square), 'rgba(155,199,0,0.41)');
  for (let i = 0; coordinates && i < 8; i++) {
    const [rank, file] = [String(flipped ? i + 1 : 8 - i), 'abcdefgh'[flipped ? 7 - i : i]];
    const inside = coordinates === 'inside';
    context.font = `${inside ? 22 : 36}px DejaVuSans`;
    context.fillStyle = inside ? '#432' : '#999';
    context.fillText(rank, inside ? 4 : -40, i * UNIT + (inside ? 22 : 62));
    context.fillText(file, i * UNIT + (inside ? 82 : 40), inside ? 794 : 845);
  }
  drawPieces(pen, flipped ? board.toReversed() : board, art.pieceSets[0].images, { scale: 1, looseness: 0, halo });
  return pen;
}

/** Takes a pen or a raster; `save` may change how it is encoded. */
export async function scan(picture, hints = {}, save = (image) => image.png({ compressionLevel: 1 })) {
  const bytes = await save(toSharp(picture.context ? rasterOf(picture) : picture)).toBuffer();
  return scanPicture(bytes, hints, engine.networks);
}

export function placements({ boards }) {
  return boards.map(({ fen }) => fen.split(' ')[0]);
}
