import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { SPRITE_DIR } from '../assets.ts';
import type { SpriteName } from './layout.ts';

const cache = new Map<SpriteName, Buffer>();

export function spritePath(name: SpriteName): string {
  return join(SPRITE_DIR, `${name}.gz`);
}

/** Shared among callers: PNG scanlines for a frame, RGBA for the rest. `npm run build` draws the files. */
export function loadSprite(name: SpriteName): Buffer {
  if (!cache.has(name)) cache.set(name, gunzipSync(readFileSync(spritePath(name))));
  return cache.get(name)!;
}
