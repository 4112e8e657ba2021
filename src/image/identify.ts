import { fileTypeFromBuffer } from 'file-type';
import { ScanError } from '../scanner/errors.ts';

export type PictureFormat = 'png' | 'jpeg' | 'webp' | 'gif' | 'tiff' | 'avif' | 'heic' | 'bmp';

/** An allowlist: sharp would also open SVG, which can take unbounded time and refer to other files. */
const FORMATS: Record<string, PictureFormat | undefined> = {
  png: 'png',
  apng: 'png',
  jpg: 'jpeg',
  webp: 'webp',
  gif: 'gif',
  tif: 'tiff',
  avif: 'avif',
  heic: 'heic',
  bmp: 'bmp',
};
const TIFF_STARTS = ['II*\0', 'MM\0*'];
const READABLE = 'PNG, JPEG, WebP, GIF, AVIF, HEIC, TIFF or BMP';

/** Goes by the bytes alone, since names and content types are often wrong. Throws a `ScanError` for anything else. */
export async function identifyPicture(bytes: Buffer): Promise<{ format: PictureFormat; animated: boolean }> {
  if (bytes.length === 0) throw new ScanError('empty-file', 'This file is empty. Send the picture again.');
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  // file-type looks for a TIFF's directory, which comes last and so is what a cut-off file lacks.
  const format = type ? FORMATS[type.ext] : TIFF_STARTS.includes(bytes.toString('latin1', 0, 4)) && 'tiff';
  if (!format) throw new ScanError('unsupported-image', explainRefusal(bytes, type?.mime ?? '', type?.ext));
  // sharp counts the frames of GIF and WebP, but sees only a still in animated PNG and AVIF.
  return {
    format,
    animated: type?.ext === 'apng' || (format === 'avif' && bytes.toString('latin1', 8, 12) === 'avis'),
  };
}

function explainRefusal(bytes: Buffer, mime: string, extension?: string): string {
  const start = bytes.toString('latin1', 0, 2048);
  if (mime === 'application/pdf') return 'This is a PDF, not a picture. Send a screenshot of the page with the board.';
  if (mime.startsWith('video/')) return 'This is a video, not a picture. Pause it and send a screenshot of the board.';
  if (/<(!doctype )?html[\s>]/i.test(start))
    return 'This is a web page, not a picture. Send a screenshot of the board.';
  if (/<svg[\s>]/i.test(start))
    return 'This is an SVG drawing, which I do not open. Send a screenshot of it, or a PNG.';
  if (mime.startsWith('image/')) return `I cannot read ${extension?.toUpperCase()} pictures. Send ${READABLE}.`;
  return `This is not a picture that I can read. Send ${READABLE}.`;
}
