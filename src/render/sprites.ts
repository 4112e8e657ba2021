import { join } from 'node:path';
import sharp from 'sharp';
import { SPRITE_DIR } from '../assets.ts';
import type { SpriteName } from './layout.ts';

const cache = new Map<SpriteName, Promise<Buffer>>();

/** Raw pixels, shared among callers: RGB for a frame, RGBA for the rest. `npm run build` draws the files. */
export function loadSprite(name: SpriteName): Promise<Buffer> {
  let pixels = cache.get(name);
  if (!pixels) {
    pixels = sharp(join(SPRITE_DIR, `${name}.png`))
      .raw()
      .toBuffer();
    cache.set(name, pixels);
    pixels.catch(() => cache.delete(name));
  }
  return pixels;
}
