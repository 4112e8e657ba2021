import { writeFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { registerBundledFonts } from '../generate/art.ts';

export interface SheetEntry {
  picture: Buffer;
  caption: string;
}

const CAPTION_HEIGHT = 20;

export async function writeContactSheet(
  entries: SheetEntry[],
  cell: number,
  columns: number,
  path: string,
): Promise<void> {
  const canvas = createCanvas(columns * cell, Math.ceil(entries.length / columns) * (cell + CAPTION_HEIGHT));
  const context = canvas.getContext('2d');
  context.fillStyle = '#24282e';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.font = `13px ${registerBundledFonts()[0]}`;
  context.fillStyle = 'white';
  context.imageSmoothingQuality = 'high';
  for (const [index, { picture, caption }] of entries.entries()) {
    const image = await loadImage(picture);
    const scale = (cell - 6) / Math.max(image.width, image.height);
    const [x, y] = [(index % columns) * cell + 3, Math.floor(index / columns) * (cell + CAPTION_HEIGHT) + 3];
    context.drawImage(image, x, y, image.width * scale, image.height * scale);
    context.fillText(caption, x, y + cell + 8, cell - 6);
  }
  writeFileSync(path, canvas.toBuffer('image/png'));
}
