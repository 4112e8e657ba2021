import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { ENDGAME, MIDDLEGAME, blank, diagram, enlarged, toBmp } from './pictures.ts';

const clean = await diagram(MIDDLEGAME);
const board = () => sharp(clean).removeAlpha();
const frames = async () => sharp([clean, await diagram(ENDGAME)], { join: { animated: true } });

/** Ways in which people save a picture. Each shows `MIDDLEGAME`, with White at the bottom. */
export const SMALL_FILES: Record<string, () => Promise<Buffer>> = {
  PNG: async () => clean,
  'palette PNG': () => board().png({ palette: true, colours: 32 }).toBuffer(),
  'grey PNG': () => board().toColourspace('b-w').png().toBuffer(),
  'grey PNG with alpha': () => sharp(clean).toColourspace('b-w').png().toBuffer(),
  '16-bit PNG': () => sharp(clean).toColourspace('rgb16').png().toBuffer(),
  'interlaced PNG': () => board().png({ progressive: true }).toBuffer(),
  'Display P3 PNG': () => board().withIccProfile('p3').png().toBuffer(),
  'PNG with a window shadow': () =>
    sharp(clean).extend({ top: 40, left: 56, right: 56, bottom: 72, background: '#00000030' }).toBuffer(),
  'PNG with transparent light squares': () => diagram(MIDDLEGAME, { light: 'none' }),
  'progressive JPEG': () => board().jpeg({ progressive: true }).toBuffer(),
  'CMYK JPEG': () => board().withIccProfile('cmyk').toColourspace('cmyk').jpeg().toBuffer(),
  'JPEG at quality 25': () => board().jpeg({ quality: 25 }).toBuffer(),
  'JPEG turned by EXIF': async () => {
    const wide = await board().extend({ right: 200, background: '#fff' }).toBuffer();
    return sharp(wide).rotate(-90).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  },
  WebP: () => board().webp().toBuffer(),
  'animated WebP': async () => (await frames()).webp().toBuffer(),
  AVIF: () => board().avif({ effort: 0 }).toBuffer(),
  GIF: () => board().gif({ effort: 1 }).toBuffer(),
  'animated GIF': async () => (await frames()).gif({ effort: 1 }).toBuffer(),
  TIFF: () => board().tiff({ compression: 'lzw' }).toBuffer(),
  BMP: async () => toBmp(await board().resize(501).toBuffer()),
  // sharp cannot write HEVC. This is `diagram` on its side, saved by libheif as tiles with a rotation, as an iPhone does.
  'tiled and turned HEIC': () => readFile(new URL('middlegame.heic', import.meta.url)),
};

export const LARGE_FILES: Record<string, () => Promise<Buffer>> = {
  '50-megapixel JPEG': async () => (await enlarged(8160, 6120)).jpeg().toBuffer(),
  'scrolling screenshot': async () =>
    blank(1080, 10_000)
      .composite([{ input: clean, left: 220, top: 7300 }])
      .png()
      .toBuffer(),
};

/** A tiny PNG whose header claims another size. */
export async function pngClaiming(width: number, height: number): Promise<Buffer> {
  const png = await blank(8, 8).png().toBuffer();
  png.writeUInt32BE(width, 16);
  png.writeUInt32BE(height, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}
