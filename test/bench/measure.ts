import { readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import type { Label } from '../../src/training/evaluate/score.ts';
import { MIDDLEGAME, diagram, enlarged } from '../support/pictures.ts';

export interface Sample extends Label {
  path: string;
  bytes: Buffer;
}

export function readCorpus(folder: string | undefined): Sample[] {
  if (!folder) throw new Error('Give a folder of pictures with a labels.jsonl.');
  const lines = readFileSync(join(folder, 'labels.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => {
    const label: Label = JSON.parse(line);
    const path = join(folder, label.file);
    return { ...label, path, bytes: readFileSync(path) };
  });
}

export const isScreenshot = ({ kind }: Label): boolean => ['crop', 'screen', 'video'].includes(kind);

export async function makeCrop(): Promise<Buffer> {
  return sharp(await diagram(MIDDLEGAME))
    .resize(200)
    .png()
    .toBuffer();
}

/** With a sensor's noise, without which the file would be a twentieth of a real one's size. */
export async function makePhoto(width = 8000, height = 6000): Promise<Buffer> {
  const noise = { type: 'gaussian', mean: 128, sigma: 8 } as const;
  const grain = await sharp({ create: { width: 500, height: 500, channels: 3, background: '#000', noise } })
    .png()
    .toBuffer();
  const scene = await (await enlarged(width, height)).jpeg({ quality: 95 }).toBuffer();
  return sharp(scene)
    .composite([{ input: grain, tile: true, blend: 'overlay' }])
    .jpeg({ quality: 88 })
    .toBuffer();
}

export function quantile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export async function time(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export async function repeat<Result>(times: number, action: () => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  while (results.length < times) results.push(await action());
  return results;
}

export const medianTime = async (times: number, action: () => unknown): Promise<number> =>
  median(await repeat(times, () => time(action)));

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const megabytes = (bytes: number): string => `${Math.round(bytes / 2 ** 20)} MB`;
export const times = (ratio: number): string => `${ratio.toFixed(2)} ×`;
export const met = (isMet: boolean): string => (isMet ? 'met' : '**missed**');

export function printTable(header: string[], rows: (string | number)[][]): void {
  console.log(`${[header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n`);
}

export function printMachine(): void {
  console.log(`${cpus()[0].model}, cores in use: ${availableParallelism()}, Node ${process.versions.node}.\n`);
}
