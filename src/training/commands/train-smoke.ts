// Trains briefly on the art that npm supplies, resumes, and checks that both exports agree and have learned something.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadEngine } from '../../inference/engine.ts';
import { classify, indexOfLargest, NETWORK_NAMES } from '../../vision/networks.ts';
import { loadArt } from '../generate/art.ts';
import { writeBundledArt } from '../generate/bundled-art.ts';
import { trainNetwork } from '../learn/train-network.ts';
import { TASKS } from '../tasks/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'fenlens-train-'));
const settings = { art: join(folder, 'art'), run: folder, out: join(folder, 'model'), emptyShare: 0.3, seed: 1 };
await writeBundledArt(settings.art);
for (const network of NETWORK_NAMES) await trainNetwork({ ...settings, network, steps: 30, resume: false });
await trainNetwork({ ...settings, network: 'squares', steps: 200, resume: true });

const sources = { art: await loadArt(settings.art), emptyShare: 0.3, validation: true };
const engines = [
  await loadEngine({ engine: 'onnx', modelDir: settings.out }),
  await loadEngine({ engine: 'tfjs', modelDir: settings.out }),
];
for (const network of NETWORK_NAMES) {
  const examples = (
    await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => TASKS[network].examples(sources, 5000 + seed)))
  ).flat();
  const inputs = Float32Array.from(examples.flatMap(({ input }) => [...input]));
  const [onnx, tfjs] = await Promise.all(
    engines.map(({ networks }) => classify(networks[network], inputs, examples.length)),
  );
  const gap = Math.max(
    ...onnx.map((row, i) => Math.max(...row.map((chance, kind) => Math.abs(chance - tfjs[i][kind])))),
  );
  const accuracy = examples.filter(({ label }, i) => indexOfLargest(onnx[i]) === label).length / examples.length;
  console.log(
    `${network}: the exports differ by ${gap.toExponential(1)} at most, and read ${(accuracy * 100).toFixed(0)}% right`,
  );
  assert.ok(gap < 1e-3, 'The two exports disagree.');
  assert.ok(network !== 'squares' || accuracy > 0.7, 'The network has not learned.');
}
for (const engine of engines) await engine.close();
rmSync(folder, { recursive: true });
