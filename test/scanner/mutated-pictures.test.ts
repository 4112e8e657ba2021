import sharp from 'sharp';
import { afterAll, expect, it } from 'vitest';
import { ScanError, createScanner } from '../../src/index.ts';
import { parseFen } from '../../src/position/fen.ts';
import { SMALL_FILES } from '../support/formats.ts';
import { blank } from '../support/pictures.ts';
import { fc } from '../support/properties.ts';

// In a worker, so that a decoder's crash or hang shows as a failure and does not end the run.
const scanner = await createScanner({ workers: 1, maxPixels: 20e6 });
afterAll(() => scanner.close());
const files = await Promise.all(Object.values(SMALL_FILES).map((make) => make()));
const REFUSALS = ['empty-file', 'unsupported-image', 'damaged-image', 'too-many-pixels'];

async function expectResultOrRefusal(bytes: Buffer) {
  const result = await scanner.scan(bytes).catch((error) => error);
  if (result instanceof ScanError) return void expect(REFUSALS, String(result.cause)).toContain(result.code);
  for (const { fen, corners } of result.boards) {
    expect(parseFen(fen)).not.toBeNull();
    expect(corners.flat().every(Number.isFinite)).toBe(true);
  }
}

it('reads or refuses a file with changed bytes', async () => {
  // Headers are short, and are where a changed byte does the most harm.
  const changes = fc.array(fc.tuple(fc.oneof(fc.nat(64), fc.nat(600), fc.nat()), fc.nat(255)), {
    minLength: 1,
    maxLength: 6,
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(files.length - 1), changes, fc.option(fc.nat(), { freq: 2 }), async (index, edits, end) => {
      const bytes = Buffer.from(files[index]);
      for (const [offset, value] of edits) bytes[offset % bytes.length] = value;
      await expectResultOrRefusal(bytes.subarray(0, end ?? undefined));
    }),
  );
});

it('answers for a board that is cropped, squashed and turned at random', async () => {
  const side = fc.integer({ min: 1, max: 700 });
  await fc.assert(
    fc.asyncProperty(side, side, side, fc.nat(359), async (crop, width, height, angle) => {
      const whole = await blank(700, 700)
        .composite([{ input: files[0] }])
        .png({ compressionLevel: 0 })
        .toBuffer();
      const part = sharp(whole).extract({ left: 0, top: 0, width: crop, height: 700 });
      await expectResultOrRefusal(await part.resize(width, height, { fit: 'fill' }).rotate(angle).jpeg().toBuffer());
    }),
  );
});
