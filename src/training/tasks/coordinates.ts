import { COORDINATE_CLASSES, cutStrips, PLACES, STRIP_LENGTH } from '../../vision/clues/coordinates.ts';
import { Random } from '../generate/random.ts';
import { generateScene, misplace } from '../generate/scene.ts';
import { varyGrey, type Example, type Sources, type Task } from './task.ts';

async function examples({ art }: Sources, seed: number): Promise<Example[]> {
  const random = new Random(~seed);
  const options = { emptyShare: 0.55, margin: 1, coordinateChance: 1, smallestSquare: 20, printShare: 0.22 };
  const { raster, project, coordinates, hidden } = await generateScene(art, seed, options);
  const covered = hidden.some((share) => share > 0);
  return PLACES.flatMap((place) => {
    const labels = coordinates.find(({ edge, inside }) => edge === place.edge && inside === place.inside);
    // Most places hold nothing, and a few of those are enough.
    if (labels ? covered : random.chance(0.6)) return [];
    const strips = cutStrips(raster, misplace(project, random, 0.035), place);
    return Array.from({ length: 8 }, (_, i) => ({
      input: strips.subarray(i * STRIP_LENGTH, (i + 1) * STRIP_LENGTH),
      label: (COORDINATE_CLASSES as readonly string[]).indexOf(labels?.text[i] ?? 'none'),
    }));
  });
}

export const coordinatesTask: Task = {
  classes: COORDINATE_CLASSES,
  layers: [
    { kind: 'conv', filters: 16, size: 4, stride: 2 },
    { kind: 'conv', filters: 32, size: 3, stride: 2 },
    { kind: 'conv', filters: 48, size: 3, stride: 1 },
    { kind: 'conv', filters: 96, size: 3, stride: 2 },
    { kind: 'max' },
    { kind: 'conv', filters: 64, size: 1, stride: 1 },
  ],
  steps: 6144,
  scenesPerStep: 1.5,
  examples,
  vary: (input, label, random, out) => varyGrey(input, label, random, out, random.chance(0.3)),
};
