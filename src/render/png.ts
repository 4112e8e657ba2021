// zlib and not sharp: with libvips's threads in it, the service's main process grows by about 90 MB.
import { promisify } from 'node:util';
import { crc32, deflate } from 'node:zlib';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const BIT_DEPTH = 8;
const TRUECOLOUR = 2;

/** `scanlines` is PNG's own layout: each row is a zero, for no filter, and then its RGB bytes. */
export async function encodePng(scanlines: Uint8Array, width: number, height: number): Promise<Buffer> {
  const header = Buffer.concat([uint32(width), uint32(height), Buffer.of(BIT_DEPTH, TRUECOLOUR, 0, 0, 0)]);
  // One output chunk, so one trip to the thread pool.
  const pixels = await promisify(deflate)(scanlines, { level: 3, chunkSize: 64 * 1024 });
  return Buffer.concat([SIGNATURE, ...chunk('IHDR', header), ...chunk('IDAT', pixels), ...chunk('IEND', Buffer.of())]);
}

function chunk(type: string, data: Buffer): Buffer[] {
  const body = Buffer.concat([Buffer.from(type), data]);
  return [uint32(data.length), body, uint32(crc32(body))];
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
