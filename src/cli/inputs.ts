import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { PICTURE_NAME, readUpTo } from '../image/files.ts';
import { tooLarge } from '../scanner/errors.ts';
import { MEGABYTE } from '../scanner/settings.ts';

export const STANDARD_INPUT = '-';

/** Replaces each folder by the pictures directly in it. A folder with none stays, to be reported in its turn. */
export async function listInputs(paths: readonly string[]): Promise<string[]> {
  const files: string[][] = [];
  for (const path of paths) {
    const names = path === STANDARD_INPUT ? [] : await readdir(path).catch(() => []);
    const pictures = await findPictures(path, names);
    files.push(pictures.length > 0 ? pictures : [path]);
  }
  return files.flat();
}

async function findPictures(folder: string, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  const pictures: string[] = [];
  // Numeric, so that page-2 comes before page-10.
  for (const name of names.toSorted(new Intl.Collator('en', { numeric: true }).compare)) {
    const path = join(folder, name);
    if (name.startsWith('.') || !(await stat(path).catch(() => undefined))?.isFile()) continue;
    if (PICTURE_NAME.test(name) || (await startsLikeAPicture(path))) pictures.push(path);
  }
  return pictures;
}

async function startsLikeAPicture(path: string): Promise<boolean> {
  const { fileTypeFromFile } = await import('file-type');
  const type = await fileTypeFromFile(path).catch(() => undefined);
  return type?.mime.startsWith('image/') ?? false;
}

/** Stops at the limit, also for a pipe, whose size is not known beforehand. */
export async function readInput(path: string, maxBytes: number): Promise<Buffer> {
  if (path !== STANDARD_INPUT && (await stat(path)).size > maxBytes) throw tooLarge(maxBytes);
  const stream = path === STANDARD_INPUT ? process.stdin : createReadStream(path, { highWaterMark: MEGABYTE });
  return readUpTo(maxBytes, stream);
}

export function explainReadError({ code }: NodeJS.ErrnoException): string {
  if (code === 'ENOENT') return 'There is no such file.';
  if (code === 'EISDIR') return 'This folder has no pictures in it.';
  if (code === 'EACCES' || code === 'EPERM') return 'I am not allowed to read this file.';
  return `I could not read this file (${code}).`;
}
