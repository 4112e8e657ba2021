import { Command } from 'commander';
import { writeContactSheet, type SheetEntry } from '../evaluate/contact-sheet.ts';
import { loadArt } from '../generate/art.ts';
import { generateScene } from '../generate/scene.ts';
import { toSharp } from '../generate/wear.ts';
import { SQUARE_SCENES } from '../tasks/squares.ts';

const options = new Command('npm run samples --')
  .description('Draws a contact sheet of generated training boards.')
  .requiredOption('--art <folder>', 'piece sets, boards, backgrounds and positions')
  .option('--count <boards>', 'how many', Number, 20)
  .option('--seed <number>', "the first board's seed", Number, 1)
  .option('--empty-share <share>', 'the share of empty squares', Number, 0.3)
  .option('--out <file>', 'the sheet', 'samples.png')
  .parse()
  .opts<{ art: string; count: number; seed: number; emptyShare: number; out: string }>();

const art = await loadArt(options.art);
const entries: SheetEntry[] = [];
for (let seed = options.seed; seed < options.seed + options.count; seed++) {
  const { raster } = await generateScene(art, seed, { ...SQUARE_SCENES, emptyShare: options.emptyShare, margin: 0.8 });
  entries.push({ picture: await toSharp(raster).png().toBuffer(), caption: `seed ${seed}, ${raster.width} px` });
}
await writeContactSheet(entries, 320, 5, options.out);
console.log(`Wrote ${options.out}`);
