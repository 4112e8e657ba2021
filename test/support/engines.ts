import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { INPUT_SHAPES, NETWORK_NAMES } from '../../src/vision/networks.ts';
import { ENDGAME, MIDDLEGAME, diagram, screenshot } from './pictures.ts';
import { ROOT, run, temporaryFolder } from './processes.ts';

const cwd = temporaryFolder();
const pictures = [
  await screenshot(),
  await screenshot(ENDGAME, 'black'),
  await sharp(await diagram(MIDDLEGAME))
    .resize(200)
    .jpeg({ quality: 40 })
    .toBuffer(),
  await sharp(await diagram(ENDGAME, { light: '#fff', dark: '#aaa' }))
    .rotate(4, { background: '#fff' })
    .toBuffer(),
];
pictures.forEach((picture, index) => writeFileSync(join(cwd, `${index}.png`), picture));

/** In a process of its own, since TensorFlow.js has one backend a process and Vulkan reads its variables once. */
const RUN_EVERY_NETWORK = `
  const { loadEngine } = await import('./dist/inference/engine.js');
  const { name, device, networks, close } = await loadEngine({ engine: process.env.FENLENS_ENGINE, device: process.env.FENLENS_DEVICE });
  const logits = [];
  for (const [network, { height, width, channels }] of Object.entries(${JSON.stringify(INPUT_SHAPES)})) {
    const inputs = Float32Array.from({ length: 3 * height * width * channels }, (_, index) => Math.sin(index * index));
    logits.push([...(await networks[network](inputs, 3))]);
  }
  await close();
  console.log(JSON.stringify({ name, device, logits }));`;

async function observe(env: NodeJS.ProcessEnv) {
  const probe = await run([RUN_EVERY_NETWORK], {
    env,
    cwd: ROOT,
    command: [process.execPath, '--input-type=module', '-e'],
  });
  const scan = await run(['scan', '--json', '.'], { env, cwd });
  expect([probe.code, scan.code], probe.stderr + scan.stderr).toEqual([0, 0]);
  const boards = scan.stdout
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).boards);
  return {
    ...JSON.parse(probe.stdout),
    readings: boards.map(({ fen, bottom, uncertain }) => ({ fen, bottom, uncertain })),
  };
}

const reference = await observe({ FENLENS_ENGINE: 'onnx', FENLENS_DEVICE: 'cpu' });

/** Checks that these variables start the named engine, and that it agrees with ONNX Runtime on the CPU. */
export async function expectSameAsDefault(env: NodeJS.ProcessEnv, name: string, device: string) {
  const { logits, ...observed } = await observe(env);
  expect(observed).toEqual({ name, device, readings: reference.readings });
  expect(logits).toHaveLength(NETWORK_NAMES.length);
  expect(logits.flat()).toEqual(reference.logits.flat().map((value: number) => expect.closeTo(value, 2)));
}
