import sharp, { type Sharp } from 'sharp';
import { ScanError, tooLarge } from '../scanner/errors.ts';
import { DEFAULT_LIMITS, type ScanLimits } from '../scanner/settings.ts';
import { flatten } from './flatten.ts';
import { type PictureFormat, identifyPicture } from './identify.ts';
import { type PictureHeader, openPicture } from './open.ts';
import type { Raster } from './raster.ts';

export interface DecodeOptions extends Partial<Pick<ScanLimits, 'maxBytes' | 'maxPixels'>> {
  /** Awaited before the pixels are decoded, with an estimate of the memory that this will take. */
  reserveMemory?: (bytes: number) => Promise<void>;
}

export interface DecodedPicture {
  raster: Raster;
  /** Upright, before any shrinking. */
  width: number;
  height: number;
  notes: string[];
}

/** Screenshots keep every pixel, since their board may be tiny. */
const MAX_SCREENSHOT_PIXELS = 17e6;
/** A larger JPEG or HEIC is a camera's photo, in which the board is large. */
const MAX_PHOTO_PIXELS = 9e6;
const MIN_SHRUNK_PHOTO_PIXELS = 2.9e6;
/** No camera's frame is longer than this for its width, but a scrolling screenshot is. */
const MAX_PHOTO_ASPECT = 2.5;
/** The raster, and the copies that reading it makes. */
const BYTES_PER_RASTER_PIXEL = 6;

/** Turns a file into upright RGB pixels. Rejects with a `ScanError`, before decoding if the header tells enough. */
export async function decodePicture(file: Uint8Array, options: DecodeOptions = {}): Promise<DecodedPicture> {
  const { maxBytes = DEFAULT_LIMITS.maxBytes, maxPixels = DEFAULT_LIMITS.maxPixels, reserveMemory } = options;
  if (file.length > maxBytes) throw tooLarge(maxBytes);
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  const { format, animated } = await identifyPicture(bytes);

  try {
    const picture = await openPicture(bytes, format);
    const { width, height } = picture;
    if (width < 1 || height < 1) throw new Error('The header gives no size.');
    if (width * height > maxPixels) throw tooManyPixels(picture, maxPixels);

    const shrink = chooseShrink(format, picture);
    await reserveMemory?.(picture.decoderBytes + ((width * height) / shrink ** 2) * BYTES_PER_RASTER_PIXEL);

    const notes: string[] = [];
    const convert = (image: Sharp): Promise<Raster> => toRaster(image, picture, shrink);
    const raster = await picture.decode(convert).catch((error: unknown) => {
      if (format !== 'jpeg') throw error;
      // Some phones and scanners write JPEGs that libjpeg warns about and every viewer shows. A cut-off one still fails.
      notes.push('This JPEG has flaws, so check the board against it.');
      return picture.decode(convert, 'error');
    });
    if (format === 'tiff' && picture.frames > 1) notes.push('This file has several pages; I read the first.');
    else if (animated || picture.frames > 1) notes.push('This is an animation; I read its first frame.');
    return { raster, width, height, notes };
  } catch (cause) {
    if (cause instanceof ScanError) throw cause;
    const message = `This ${format.toUpperCase()} file is damaged or cut short. Send it again, or send a screenshot of it.`;
    throw new ScanError('damaged-image', message, { cause });
  }
}

function chooseShrink(format: PictureFormat, { width, height }: PictureHeader): number {
  const pixels = width * height;
  const cameraShaped = Math.max(width / height, height / width) <= MAX_PHOTO_ASPECT;
  if ((format === 'jpeg' || format === 'heic') && cameraShaped && pixels > MAX_PHOTO_PIXELS) {
    // The factors that a JPEG decoder applies almost for free.
    return [8, 4, 2].find((factor) => pixels / factor ** 2 >= MIN_SHRUNK_PHOTO_PIXELS) ?? 1;
  }
  return Math.ceil(Math.sqrt(pixels / MAX_SCREENSHOT_PIXELS));
}

async function toRaster(image: Sharp, { width, height }: PictureHeader, shrink: number): Promise<Raster> {
  if (shrink > 1) {
    const shrunk = (length: number): number => Math.max(1, Math.floor(length / shrink));
    image.resize(shrunk(width), shrunk(height), { fit: 'fill', kernel: 'linear' });
  }
  const { data, info } = await image.toColourspace('srgb').raw().toBuffer({ resolveWithObject: true });
  const raster = { data, width: info.width, height: info.height };
  return info.channels === 4 ? flatten(raster) : raster;
}

function tooManyPixels({ width, height }: PictureHeader, maxPixels: number): ScanError {
  const message = `This picture is ${width} × ${height} pixels, over the limit of ${maxPixels / 1e6} megapixels. Crop it or send a smaller copy.`;
  return new ScanError('too-many-pixels', message);
}

// No file is opened twice, so libvips's cache of recent operations would only hold on to memory and to users' pictures.
sharp.cache(false);
