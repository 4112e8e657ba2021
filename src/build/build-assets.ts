// Draws the sprites and bundles the page into dist/, taking the pieces and the font from their packages.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import sharp from 'sharp';
import { PAGE_DIR, SPRITE_DIR } from '../assets.ts';
import { PIECES } from '../position/board.ts';
import { PICTURE_HEIGHT, SCANLINE_LENGTH, pieceSprite } from '../render/layout.ts';
import { spritePath } from '../render/sprites.ts';
import { drawPiece, drawSprites } from './art.ts';

async function rasteriseFrame(svg: Buffer): Promise<Buffer> {
  const pixels = await sharp(svg).removeAlpha().raw().toBuffer();
  const scanlines = Buffer.alloc(PICTURE_HEIGHT * SCANLINE_LENGTH);
  const rowLength = SCANLINE_LENGTH - 1;
  for (let row = 0; row < PICTURE_HEIGHT; row++) {
    pixels.copy(scanlines, row * SCANLINE_LENGTH + 1, row * rowLength, (row + 1) * rowLength);
  }
  return scanlines;
}

async function rasteriseSquare(svg: Buffer): Promise<Buffer> {
  // Few shades keep the finished picture small; more do not show on an edge.
  const reduced = await sharp(svg).png({ palette: true, colours: 16, dither: 0 }).toBuffer();
  return sharp(reduced).ensureAlpha().raw().toBuffer();
}

await mkdir(SPRITE_DIR, { recursive: true });
for (const [name, svg] of drawSprites()) {
  const rasterise = name.startsWith('frame') ? rasteriseFrame : rasteriseSquare;
  await writeFile(spritePath(name), gzipSync(await rasterise(Buffer.from(svg))));
}

await build({
  entryPoints: ['index.html', 'page.ts', 'page.css'].map((file) =>
    fileURLToPath(new URL(`../page/${file}`, import.meta.url)),
  ),
  outdir: PAGE_DIR,
  loader: { '.html': 'copy' },
  bundle: true,
  minify: true,
  format: 'esm',
});

const pieceRules = PIECES.map((piece) => {
  const svg = encodeURIComponent(drawPiece(piece).replace(/\s+/g, ' '));
  return `.${pieceSprite(piece)}{background-image:url("data:image/svg+xml,${svg}")}`;
});
await writeFile(join(PAGE_DIR, 'pieces.css'), pieceRules.join('\n'));
await writeFile(join(PAGE_DIR, 'icon.svg'), drawPiece('N'));
