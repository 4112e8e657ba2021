import { expect, test } from 'vitest';
import { splitArt } from '../../src/training/generate/art.ts';
import { randomBoard } from '../../src/training/generate/diagram.ts';
import { Random } from '../../src/training/generate/random.ts';
import { generateScene } from '../../src/training/generate/scene.ts';
import { TASKS } from '../../src/training/tasks/index.ts';
import { SQUARE_SCENES } from '../../src/training/tasks/squares.ts';
import { INPUT_SHAPES, NETWORK_NAMES } from '../../src/vision/networks.ts';
import { art } from '../vision/pictures.ts';

test('a seed gives the same scene every time, and another seed another', async () => {
  const pixels = async (seed) =>
    Buffer.from((await generateScene(art, seed, { ...SQUARE_SCENES, emptyShare: 0.5 })).raster.data);
  for (const seed of [1, 2, 3, 4]) {
    const first = await pixels(seed);
    expect(first.equals(await pixels(seed + 100))).toBe(false);
    expect(first.equals(await pixels(seed))).toBe(true);
  }
});

test.each([0.1, 0.8])('a share of %f of the squares is empty', (share) => {
  const random = new Random(1);
  const squares = Array.from({ length: 50 }, () => randomBoard(random, share)).flat();
  expect(squares.filter((piece) => !piece).length / squares.length).toBeCloseTo(share, 1);
});

test.each(NETWORK_NAMES)('%s examples fit the network', async (name) => {
  const { height, width, channels } = INPUT_SHAPES[name];
  const examples = await TASKS[name].examples({ art, emptyShare: 0.3, validation: false }, 3);
  expect(new Set(examples.map(({ label }) => label)).size).toBeGreaterThan(2);
  for (const { input, label } of examples) {
    expect(input).toHaveLength(height * width * channels);
    expect(TASKS[name].classes[label]).toBeDefined();
  }
});

test('a held-out family is validated on and never trained on', () => {
  const heldOut = { ...art.pieceSets[0], name: 'book-lucena', family: 'book-lucena' };
  const { training, validation } = splitArt({ ...art, pieceSets: [...art.pieceSets, heldOut] });
  expect(training.pieceSets.map(({ name }) => name)).toEqual(art.pieceSets.map(({ name }) => name));
  expect(validation.pieceSets.map(({ name }) => name)).toEqual(['book-lucena']);
});
