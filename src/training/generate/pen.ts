import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Raster } from '../../image/raster.ts';
import type { Art } from './art.ts';
import type { Random } from './random.ts';

/** What every drawing step needs. Boards are drawn with `UNIT` to a square, from the origin. */
export interface Pen {
  context: SKRSContext2D;
  random: Random;
  art: Art;
}

/** Large, because Skia rounds font metrics to whole units. */
export const UNIT = 100;

export function createPen(art: Art, random: Random, width: number, height: number): Pen {
  const context = createCanvas(width, height).getContext('2d');
  context.imageSmoothingQuality = 'medium';
  return { context, random, art };
}

export function rasterOf({ context }: Pen): Raster {
  const { width, height } = context.canvas;
  const rgba = context.getImageData(0, 0, width, height).data;
  const data = new Uint8Array(width * height * 3);
  for (let from = 0, to = 0; to < data.length; from++) {
    data[to++] = rgba[from++];
    data[to++] = rgba[from++];
    data[to++] = rgba[from++];
  }
  return { data, width, height };
}

/** Draws with the origin at the centre of a square, and leaves the pen as it was. */
export function atSquare({ context }: Pen, square: number, draw: () => void): void {
  context.save();
  context.translate(((square & 7) + 0.5) * UNIT, ((square >> 3) + 0.5) * UNIT);
  draw();
  context.restore();
}

export function isDarkSquare(square: number): boolean {
  return ((square + (square >> 3)) & 1) === 1;
}

export function traceCircle({ context }: Pen, x: number, y: number, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, Math.PI * 2);
}

export function tracePolygon({ context }: Pen, points: number[][]): void {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
  context.closePath();
}

export function chooseFont({ random, art }: Pen, size: number): string {
  const style = random.chance(0.12) ? 'italic ' : '';
  return `${style}${random.chance(0.45) ? 'bold ' : ''}${Math.round(size)}px "${random.pick(art.fonts)}"`;
}

export function gibberish(random: Random, words: number): string {
  const letters = [...'eeetttaaoooiinnsshhrrdlcumwfgypbvkxNBRQK1234567890.'];
  const word = (): string => Array.from({ length: 1 + random.below(8) }, () => random.pick(letters)).join('');
  return Array.from({ length: words }, word).join(' ');
}

/** Fills a rectangle with part of a photo or a program's window. */
export function drawBackground(
  { context, random, art }: Pen,
  x: number,
  y: number,
  width: number,
  height: number,
): void {
  const { image } = random.pick(art.backgrounds);
  const part = random.between(0.2, 1);
  const left = random.next() * (1 - part) * image.width;
  const top = random.next() * (1 - part) * image.height;
  context.drawImage(image, left, top, image.width * part, image.height * part, x, y, width, height);
}
