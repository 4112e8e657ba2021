import type { Raster } from '../../image/raster.ts';

/** A grey copy of the picture, `scale` times smaller. */
export interface Level {
  data: Uint8Array;
  width: number;
  height: number;
  scale: number;
}

/** A board needs about five pixels a square to show its corners. */
const SMALLEST_SIDE = 34;

/** From each block of four RGB pixels it takes two greens, a red and a blue: brightness, at a third of the reading. */
function halve({ data, width, height }: Raster, scale: number, channels: 1 | 3): Level {
  const level = { width: width >> 1, height: height >> 1, scale: scale * 2 };
  const out = new Uint8Array(level.width * level.height);
  const stride = width * channels;
  const [a, b, c, d] = channels === 1 ? [0, 1, stride, stride + 1] : [1, 3, stride + 2, stride + 4];
  for (let y = 0, at = 0; y < level.height; y++) {
    const end = at + level.width;
    for (let from = 2 * y * stride; at < end; from += 2 * channels) {
      out[at++] = (data[from + a] + data[from + b] + data[from + c] + data[from + d] + 2) >> 2;
    }
  }
  return { ...level, data: out };
}

function greenOf({ data, width, height }: Raster): Level {
  const out = new Uint8Array(width * height);
  for (let at = 0; at < out.length; at++) out[at] = data[at * 3 + 1];
  return { data: out, width, height, scale: 1 };
}

function shrinkByHalfAgain({ data, width, height, scale }: Level): Level {
  const level = { width: Math.floor(width / 3) * 2, height: Math.floor(height / 3) * 2, scale: scale * 1.5 };
  const out = new Uint8Array(level.width * level.height);
  for (let y = 0, at = 0; y < level.height; y++) {
    const middle = ((y >> 1) * 3 + 1) * width;
    const outer = middle + (y & 1 ? width : -width);
    for (let x = 0; at < (y + 1) * level.width; x += 3) {
      const shared = 2 * data[outer + x + 1] + data[middle + x + 1];
      out[at++] = ((4 * data[outer + x] + 2 * data[middle + x] + shared) * 7282) >> 16;
      out[at++] = ((4 * data[outer + x + 2] + 2 * data[middle + x + 2] + shared) * 7282) >> 16;
    }
  }
  return { ...level, data: out };
}

/** From the coarsest level to the finest, in steps of about √2, except among the finest, which cost the most. */
export function buildPyramid(raster: Raster): Level[] {
  const levels: Level[] = [];
  const fits = (level: Level): boolean => Math.min(level.width, level.height) >= SMALLEST_SIDE;
  for (let level = halve(raster, 1, 3); fits(level); level = halve(level, level.scale, 1)) {
    levels.push(level);
    if (level.data.length < 150_000) levels.push(shrinkByHalfAgain(level));
  }
  if (raster.width * raster.height < 100_000) levels.unshift(greenOf(raster));
  return levels.filter(fits).reverse();
}

/** The coarsest level on which a square of this many picture pixels still has `pixels` a side. */
export function levelFor(levels: Level[], square: number, pixels: number): Level {
  return levels.find((level) => square / level.scale >= pixels) ?? levels[levels.length - 1];
}

/** Interpolated, at a point of the picture. NaN outside it. */
export function toneAt({ data, width, height, scale }: Level, pictureX: number, pictureY: number): number {
  const rawX = pictureX / scale - 0.5;
  const rawY = pictureY / scale - 0.5;
  if (!(rawX > -1 && rawY > -1 && rawX < width + 0.5 && rawY < height + 0.5)) return NaN;
  const x = Math.max(0, Math.min(width - 1.001, rawX));
  const y = Math.max(0, Math.min(height - 1.001, rawY));
  const right = x - (x | 0);
  const at = (y | 0) * width + (x | 0);
  const top = data[at] + (data[at + 1] - data[at]) * right;
  return top + (data[at + width] + (data[at + width + 1] - data[at + width]) * right - top) * (y - (y | 0));
}
