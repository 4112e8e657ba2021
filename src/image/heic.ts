import { createRequire } from 'node:module';
import type { MainModule, heif_image, heif_image_handle } from 'libheif-js/libheif-wasm/libheif.js';
import type { Raster } from './raster.ts';

type Failure = { code: unknown; message: string };
type Decoded = { image: heif_image; channels: (Raster & { stride: number })[] };

/**
 * Lends `use` the primary image, upright, straight from the decoder's memory.
 * libheif-js's own `HeifDecoder` would hold two RGBA copies of it, and prints its errors on standard output.
 */
export async function withHeicPixels<Result>(bytes: Buffer, use: (pixels: Raster) => Promise<Result>): Promise<Result> {
  if (isCutShort(bytes)) throw new Error('The file ends before its picture data does.');
  const heif: MainModule = createRequire(import.meta.url)('libheif-js/wasm-bundle');
  const context = heif.heif_context_alloc()!;
  let handle: heif_image_handle | undefined;
  let decoded: Decoded | undefined;
  try {
    const status = heif.heif_context_read_from_memory(context, bytes);
    if (status.code !== heif.heif_error_code.heif_error_Ok) throw new Error(String(status.message));
    handle = orThrow<heif_image_handle>(heif.heif_js_context_get_primary_image_handle(context));
    const { heif_colorspace_RGB } = heif.heif_colorspace;
    const { heif_chroma_interleaved_RGB } = heif.heif_chroma;
    decoded = orThrow<Decoded>(heif.heif_js_decode_image2(handle, heif_colorspace_RGB, heif_chroma_interleaved_RGB));

    const [{ data, width, height, stride }] = decoded.channels;
    const rowLength = width * 3;
    for (let row = 1; row < height; row++) data.copyWithin(row * rowLength, row * stride, row * stride + rowLength);
    return await use({ data: data.subarray(0, height * rowLength), width, height });
  } finally {
    if (decoded) heif.heif_image_release(decoded.image);
    if (handle) heif.heif_image_handle_release(handle);
    heif.heif_context_free(context);
  }
}

/** libheif would leave the missing tiles black, and say nothing. */
function isCutShort(bytes: Buffer): boolean {
  for (let start = 0; start + 16 <= bytes.length;) {
    const shortSize = bytes.readUInt32BE(start);
    const size = shortSize === 1 ? Number(bytes.readBigUInt64BE(start + 8)) : shortSize;
    if (bytes.toString('latin1', start + 4, start + 8) === 'mdat' && start + size > bytes.length) return true;
    // Size 0 means that the box runs to the end of the file.
    if (size < 8) break;
    start += size;
  }
  return false;
}

function orThrow<Value extends object>(result: Value | Failure): Value {
  if ('code' in result) throw new Error(result.message);
  return result;
}
