import type { Raster } from './raster.ts';

const OPAQUE = 0xff000000;

function layOnWhite(pixels: Uint8Array, from: number, to: number): void {
  for (let pixel = from; pixel < to; pixel++) {
    const alpha = pixels[pixel * 4 + 3];
    for (let channel = 0; channel < 3; channel++) {
      pixels[pixel * 3 + channel] = 255 - (((255 - pixels[pixel * 4 + channel]) * alpha * 257 + 32768) >> 16);
    }
  }
}

/**
 * Lays RGBA pixels on white, in place: a diagram with transparent light squares is drawn for a white page. Most
 * screenshots have an alpha channel and no transparency, and sharp's `flatten` takes as long as decoding them does.
 */
export function flatten({ data, width, height }: Raster): Raster {
  const pixels = width * height;
  const words = new Int32Array(data.buffer, data.byteOffset, pixels);
  const whole = pixels - (pixels % 4);
  for (let from = 0, to = 0; from < whole; from += 4, to += 3) {
    const a = words[from];
    const b = words[from + 1];
    const c = words[from + 2];
    const d = words[from + 3];
    if ((a & b & c & d & OPAQUE) === (OPAQUE | 0)) {
      words[to] = (a & 0xffffff) | (b << 24);
      words[to + 1] = ((b >> 8) & 0xffff) | (c << 16);
      words[to + 2] = ((c >> 16) & 0xff) | (d << 8);
    } else layOnWhite(data, from, from + 4);
  }
  layOnWhite(data, whole, pixels);
  return { data: data.subarray(0, pixels * 3), width, height };
}
