import type { Raster } from '../image/raster.ts';
import { distance, type Point, type Quad } from './geometry.ts';

export function luminance(red: number, green: number, blue: number): number {
  return (red * 77 + green * 150 + blue * 29) >> 8;
}

export function isInside({ width, height }: Raster, [x, y]: Point): boolean {
  return x >= 0 && y >= 0 && x <= width && y <= height;
}

/** Straightens a quadrilateral of the picture into RGB pixels. Beyond the picture, its edge repeats. */
export function cutPatch(
  raster: Raster,
  quad: Quad,
  width: number,
  height: number,
  out: Uint8Array = new Uint8Array(width * height * 3),
  channels: 1 | 3 = 3,
): Uint8Array {
  const [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] = quad;
  const shrink = Math.max(distance(quad[0], quad[1]) / width, distance(quad[0], quad[3]) / height);
  for (let row = 0; row < height; row++) {
    const down = (row + 0.5) / height;
    const leftX = x0 + (x3 - x0) * down;
    const leftY = y0 + (y3 - y0) * down;
    const stepX = (x1 + (x2 - x1) * down - leftX) / width;
    const stepY = (y1 + (y2 - y1) * down - leftY) / width;
    const x = leftX + stepX / 2;
    const y = leftY + stepY / 2;
    // Four samples across each pixel's footprint keep hatching from turning into stripes that are not there.
    if (shrink < 1.5) interpolateRow(raster, x, y, stepX, stepY, out, row * width * channels, width, channels);
    else averageRow(raster, x, y, stepX, stepY, out, row * width * channels, width, channels, Math.round(shrink / 2));
  }
  return out;
}

// prettier-ignore
function interpolateRow(
  { data, width, height }: Raster, x: number, y: number, stepX: number, stepY: number,
  out: Uint8Array, at: number, count: number, channels: number,
): void {
  const stride = width * 3;
  const lastX = (width - 1) * 256 - 1;
  const lastY = (height - 1) * 256 - 1;
  for (let i = 0; i < count; i++, x += stepX, y += stepY) {
    const fixedX = Math.min(lastX, Math.max(0, (x * 256 - 128) | 0));
    const fixedY = Math.min(lastY, Math.max(0, (y * 256 - 128) | 0));
    const right = fixedX & 255;
    const down = fixedY & 255;
    const w3 = right * down;
    const w2 = (down << 8) - w3;
    const w1 = (right << 8) - w3;
    const w0 = 65536 - w1 - w2 - w3;
    const p = (fixedY >> 8) * stride + (fixedX >> 8) * 3;
    const q = p + stride;
    if (channels === 3) out[at++] = (data[p] * w0 + data[p + 3] * w1 + data[q] * w2 + data[q + 3] * w3) >> 16;
    out[at++] = (data[p + 1] * w0 + data[p + 4] * w1 + data[q + 1] * w2 + data[q + 4] * w3) >> 16;
    if (channels === 3) out[at++] = (data[p + 2] * w0 + data[p + 5] * w1 + data[q + 2] * w2 + data[q + 5] * w3) >> 16;
  }
}

// prettier-ignore
function averageRow(
  { data, width, height }: Raster, x: number, y: number, stepX: number, stepY: number,
  out: Uint8Array, at: number, count: number, channels: number, gap: number,
): void {
  const across = gap * 3;
  const down = gap * width * 3;
  const lastX = width - gap - 1;
  const lastY = height - gap - 1;
  x -= gap / 2;
  y -= gap / 2;
  for (let i = 0; i < count; i++, x += stepX, y += stepY) {
    const a = (Math.max(0, Math.min(lastY, y | 0)) * width + Math.max(0, Math.min(lastX, x | 0))) * 3;
    const b = a + across;
    const c = a + down;
    const d = c + across;
    if (channels === 3) out[at++] = (data[a] + data[b] + data[c] + data[d]) >> 2;
    out[at++] = (data[a + 1] + data[b + 1] + data[c + 1] + data[d + 1]) >> 2;
    if (channels === 3) out[at++] = (data[a + 2] + data[b + 2] + data[c + 2] + data[d + 2]) >> 2;
  }
}

/** Green stands in for brightness. */
export function cutGreyPatch(raster: Raster, quad: Quad, width: number, height: number): Uint8Array {
  return cutPatch(raster, quad, width, height, new Uint8Array(width * height), 1);
}

/** Grey pixels as network input: the background becomes 0 and the strongest ink 1 or -1. Returns that ink's contrast. */
export function levelAgainstBackground(grey: Uint8Array, out: Float32Array): number {
  const background = medianByte(grey);
  let contrast = 0;
  for (let i = 0; i < grey.length; i++) contrast = Math.max(contrast, Math.abs(grey[i] - background));
  const gain = 1 / Math.max(contrast, 24);
  for (let i = 0; i < grey.length; i++) out[i] = (grey[i] - background) * gain;
  return contrast;
}

export function medianByte(values: Uint8Array): number {
  const histogram = new Uint32Array(256);
  for (let i = 0; i < values.length; i++) histogram[values[i]]++;
  let value = 0;
  for (let seen = histogram[0]; seen * 2 < values.length; seen += histogram[value]) value++;
  return value;
}
