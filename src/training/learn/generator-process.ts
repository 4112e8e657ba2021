// Generates examples beside the trainer, on another core.
import sharp from 'sharp';
import { loadArt, splitArt } from '../generate/art.ts';
import { TASKS } from '../tasks/index.ts';
import type { Example } from '../tasks/task.ts';
import type { GeneratorSettings, Order } from './example-supply.ts';
import { pack } from './replay.ts';

sharp.concurrency(1);
sharp.cache(false);
const settings = JSON.parse(process.argv[2]) as GeneratorSettings;
const loading = loadArt(settings.art).then(splitArt);

process.on('message', async ({ firstSeed, scenes, validation }: Order) => {
  const art = (await loading)[validation ? 'validation' : 'training'];
  const examples: Example[] = [];
  for (let seed = firstSeed; seed < firstSeed + scenes; seed++) {
    examples.push(...(await TASKS[settings.network].examples({ ...settings, art, validation }, seed)));
    // V8 does not see the canvases' native memory, so it would never collect them in time.
    if (seed % 64 === 63) globalThis.gc?.();
  }
  process.send?.(pack(examples));
});
