import sharp from 'sharp';
import { expect, it } from 'vitest';
import { flatten } from '../../src/image/flatten.ts';
import { fc } from '../support/properties.ts';

it("agrees with sharp's flatten to within rounding", async () => {
  const byte = fc.nat(255);
  const alpha = fc.oneof({ arbitrary: fc.constant(255), weight: 6 }, { arbitrary: byte, weight: 1 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(byte, byte, byte, alpha), { minLength: 1, maxLength: 30 }), async (pixels) => {
      const raw = { width: pixels.length, height: 1, channels: 4 };
      const data = Uint8Array.from(pixels.flat());
      const expected = await sharp(data, { raw }).flatten({ background: '#fff' }).raw().toBuffer();
      const flat = flatten({ data, ...raw }).data;
      expect(flat).toHaveLength(expected.length);
      expect(Math.max(...expected.map((value, i) => Math.abs(value - flat[i])))).toBeLessThanOrEqual(1);
    }),
  );
});
