import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { decodePicture } from '../../src/image/decode.ts';
import { SMALL_FILES, pngClaiming } from '../support/formats.ts';
import { blank } from '../support/pictures.ts';

describe('ordinary files', () => {
  const clean = SMALL_FILES.PNG().then((png) => sharp(png).removeAlpha().raw().toBuffer());

  it.each(['16-bit PNG', 'Display P3 PNG', 'CMYK JPEG', 'AVIF', 'TIFF', 'animated GIF', 'tiled and turned HEIC'])(
    '%s has the colours of the clean picture',
    async (name) => {
      const { raster } = await decodePicture(await SMALL_FILES[name]());
      const expected = await clean;
      expect(raster.data).toHaveLength(expected.length);
      const error = expected.reduce((sum, value, index) => sum + Math.abs(value - raster.data[index]), 0);
      expect(error / expected.length).toBeLessThan(name.includes('CMYK') ? 12 : 3);
    },
  );

  it('keeps red and blue apart in a BMP', async () => {
    const { raster } = await decodePicture(await SMALL_FILES.BMP());
    expect([...raster.data.subarray(0, 3)]).toEqual([0xee, 0xee, 0xd2]);
  });

  it("reads a JPEG with a phone's faulty scan header, and says so", async () => {
    const jpeg = await SMALL_FILES['JPEG at quality 25']();
    const header = jpeg.indexOf('ffda', 0, 'hex') + 2;
    jpeg[header + jpeg.readUInt16BE(header) - 2] = 0;
    const { width, notes } = await decodePicture(jpeg);
    expect([width, notes]).toEqual([640, [expect.stringContaining('flaws')]]);
  });

  it('gives the upright size', async () => {
    expect(await decodePicture(await SMALL_FILES['JPEG turned by EXIF']())).toMatchObject({ width: 840, height: 640 });
  });

  it.each([
    ['a 4K screenshot', () => blank(3840, 2160).png(), 3840],
    ['a scrolling screenshot in JPEG', () => blank(1080, 10_000).jpeg(), 1080],
    ['a 12-megapixel photo', () => blank(4000, 3000).jpeg(), 2000],
    ['a 48-megapixel photo', () => blank(8000, 6000).jpeg(), 2000],
    ['a 30-megapixel PNG', () => blank(6000, 5000).png({ compressionLevel: 1 }), 3000],
  ])('shrinks %s no more than is safe', async (_name, make, width) => {
    expect((await decodePicture(await make().toBuffer())).raster.width).toBe(width);
  });
});

describe('refusals', () => {
  const text = (content: string) => async () => Buffer.from(content, 'latin1');
  const half = (name: string) => async () => SMALL_FILES[name]().then((file) => file.subarray(0, file.length / 2));

  it.each([
    ['an empty file', text(''), 'empty-file', 'empty'],
    ['text', text('1. e4 e5'), 'unsupported-image', 'not a picture'],
    ['a PDF', text('%PDF-1.7\n'), 'unsupported-image', 'PDF'],
    ['a video', text('\0\0\0\x18ftypmp42\0\0\0\0mp42isom'), 'unsupported-image', 'video'],
    ['an SVG', text('<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>'), 'unsupported-image', 'SVG'],
    ['a web page', text('<!DOCTYPE html><p><svg></svg>'), 'unsupported-image', 'web page'],
    ['JPEG XL', text('\xff\x0a\0\0'), 'unsupported-image', 'JXL'],
    ...[
      'PNG',
      'progressive JPEG',
      'JPEG at quality 25',
      'WebP',
      'AVIF',
      'GIF',
      'TIFF',
      'BMP',
      'tiled and turned HEIC',
    ].map((name) => [`half a ${name}`, half(name), 'damaged-image', 'cut short'] as const),
  ])('%s', async (_name, make, code, words) => {
    await expect(decodePicture(await make()).then(() => 'decoded')).rejects.toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  });

  it('refuses too many pixels from the header alone', async () => {
    const bmp = await SMALL_FILES.BMP();
    bmp.writeInt32LE(2_000_000, 18);
    for (const file of [await pngClaiming(50_000, 50_000), bmp]) {
      await expect(decodePicture(file)).rejects.toMatchObject({
        code: 'too-many-pixels',
        message: expect.stringContaining('120 megapixels'),
      });
    }
  });

  it('refuses too many bytes', async () => {
    await expect(decodePicture(Buffer.alloc(2 ** 20 + 1), { maxBytes: 2 ** 20 })).rejects.toThrow('limit of 1 MB');
  });
});
