import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { SPRITE_DIR } from '../assets.ts';
import { drawSprites } from './art.ts';

await mkdir(SPRITE_DIR, { recursive: true });
for (const [name, svg] of drawSprites()) {
  const picture = sharp(Buffer.from(svg));
  if (name.startsWith('frame')) picture.removeAlpha();
  // Few shades keep the finished picture small; more do not show on an edge.
  else picture.png({ palette: true, colours: 16, dither: 0 });
  await picture.toFile(join(SPRITE_DIR, `${name}.png`));
}
