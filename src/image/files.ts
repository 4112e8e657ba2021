import { tooLarge } from '../scanner/errors.ts';

export const PICTURE_NAME = /\.(a?png|jpe?g|jfif|webp|gif|avif|hei[cf]|tiff?|bmp)$/i;

/** Reads a stream whose length is not known beforehand, and stops as soon as it passes the limit. */
export async function readUpTo(maxBytes: number, stream: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
