import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, Command } from 'commander';
import type { Label } from '../evaluate/score.ts';
import { loadArt } from '../generate/art.ts';
import { makeBrowserScreens } from '../sets/browser-screens.ts';
import { makeCrops } from '../sets/crops.ts';
import type { LabelledPicture } from '../sets/labelled-picture.ts';
import { makePages } from '../sets/pages.ts';

const COUNTS = { crop: 1000, screen: 300, page: 40 };

const command = new Command('npm run make-set --')
  .description('Writes a labelled folder for `npm run eval`: cropped boards, browser screens or photographed pages.')
  .addArgument(new Argument('<kind>').choices(Object.keys(COUNTS)))
  .argument('<folder>')
  .requiredOption('--art <folder>', 'piece sets, boards and positions')
  .option('--count <pictures>', 'default: 1000 crops, 300 screens or 40 pages', Number)
  .option('--seed <number>', 'another seed gives a fresh set', Number, 1)
  .option('--chromium <path>', 'the browser that draws screens', '/usr/bin/chromium')
  .parse();
const [kind, folder] = command.args as [keyof typeof COUNTS, string];
const {
  art,
  seed,
  chromium,
  count = COUNTS[kind],
} = command.opts<{ art: string; seed: number; chromium: string; count?: number }>();

const pictures: AsyncGenerator<LabelledPicture> =
  kind === 'screen'
    ? makeBrowserScreens(art, seed, count, chromium)
    : (kind === 'crop' ? makeCrops : makePages)(await loadArt(art), seed, count);
const labels: Label[] = [];
mkdirSync(folder, { recursive: true });
for await (const { bytes, extension, boards, tags } of pictures) {
  const file = `${kind}-${labels.length}.${extension}`;
  writeFileSync(join(folder, file), bytes);
  labels.push({ file, kind, boards, tags });
}
writeFileSync(join(folder, 'labels.jsonl'), labels.map((label) => `${JSON.stringify(label)}\n`).join(''));
console.log(`Wrote ${labels.length} pictures to ${folder}`);
