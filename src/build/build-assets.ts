// Draws the sprites and bundles the page into dist/, taking the pieces and the font from their packages.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import sharp from 'sharp';
import { PAGE_DIR, SPRITE_DIR } from '../assets.ts';
import { PIECES } from '../position/board.ts';
import { pieceSprite } from '../render/layout.ts';
import { drawPiece, drawSprites } from './art.ts';

await mkdir(SPRITE_DIR, { recursive: true });
for (const [name, svg] of drawSprites()) {
  const picture = sharp(Buffer.from(svg));
  if (name.startsWith('frame')) picture.removeAlpha();
  // Few shades keep the finished picture small; more do not show on an edge.
  else picture.png({ palette: true, colours: 16, dither: 0 });
  await picture.toFile(join(SPRITE_DIR, `${name}.png`));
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
