import sharp, { type Metadata, type Sharp } from 'sharp';
import { withHeicPixels } from './heic.ts';
import type { PictureFormat } from './identify.ts';
import type { Raster } from './raster.ts';

export interface PictureHeader {
  /** Once turned upright. */
  width: number;
  height: number;
  frames: number;
  /** Roughly what the decoder holds at its peak, beside its output. */
  decoderBytes: number;
}

export interface OpenPicture extends PictureHeader {
  /** The upright image is valid only until `use` settles. */
  decode<Result>(use: (image: Sharp) => Promise<Result>, failOn?: 'warning' | 'error'): Promise<Result>;
}

/** Reads the header only. sharp has no decoder for BMP or HEIC, so theirs are loaded when first needed. */
export async function openPicture(bytes: Buffer, format: PictureFormat): Promise<OpenPicture> {
  if (format === 'bmp') return openBmp(bytes);

  // The caller checks the size, so that it can name it in the refusal.
  const options = { autoOrient: true, limitInputPixels: false };
  const metadata = await sharp(bytes, { ...options, failOn: 'error' }).metadata();
  const isHeic = metadata.compression === 'hevc';
  // A display's profile shifts colours far less than themes do, and converting it can take twice as long as decoding.
  const ignoreIcc = metadata.space === 'srgb';
  return {
    ...metadata.autoOrient,
    // Further images in a HEIC are its burst or its alternatives, not frames.
    frames: isHeic ? 1 : (metadata.pages ?? 1),
    decoderBytes: metadata.width * metadata.height * estimateBytesPerPixel(metadata),
    decode: (use, failOn = 'warning') =>
      isHeic
        ? withHeicPixels(bytes, (pixels) => use(fromPixels(pixels, 3)))
        : use(sharp(bytes, { ...options, failOn, ignoreIcc })),
  };
}

function estimateBytesPerPixel(metadata: Metadata): number {
  const { format, channels, depth, isProgressive, chromaSubsampling, compression } = metadata;
  const whole = channels * (depth === 'uchar' ? 1 : 2);
  switch (format) {
    case 'jpeg':
      // A progressive file is held whole, as 16-bit coefficients.
      return isProgressive ? whole * (chromaSubsampling === '4:2:0' ? 1 : 2) : 0;
    case 'png':
      return isProgressive ? whole : 0;
    case 'heif':
      return compression === 'hevc' ? 6 : 14;
    default:
      return Math.max(4, whole);
  }
}

function fromPixels({ data, width, height }: Raster, channels: 3 | 4): Sharp {
  return sharp(data, { raw: { width, height, channels }, limitInputPixels: false });
}

function openBmp(bytes: Buffer): OpenPicture {
  const width = bytes.readInt32LE(18);
  // A negative height means that the rows run from the top.
  const height = Math.abs(bytes.readInt32LE(22));
  return {
    width,
    height,
    frames: 1,
    decoderBytes: width * height * 4,
    async decode(use) {
      const { decode } = await import('bmp-ts');
      const { data } = decode(bytes, { toRGBA: true, maxResolutionInMP: Infinity });
      // bmp-ts gives alpha 0 wherever the file has none.
      return use(fromPixels({ data, width, height }, 4).removeAlpha());
    },
  };
}
