import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Scalar } from '@tensorflow/tfjs-core';
import { INPUT_SHAPES, type NetworkName } from '../../vision/networks.ts';
import { Random } from '../generate/random.ts';
import { TASKS } from '../tasks/index.ts';
import { loadCheckpoint, saveCheckpoint, type Progress } from './checkpoint.ts';
import { ExampleSupply, type GeneratorSettings } from './example-supply.ts';
import { exportOnnx } from './export-onnx.ts';
import { exportTfjs, toLayersModel } from './export-tfjs.ts';
import { Model } from './model.ts';
import { Optimiser } from './optimiser.ts';
import { Replay, type PackedExamples } from './replay.ts';
import { writeReport } from './report.ts';
import { tf } from './tensorflow.ts';
import { validate, type Validation } from './validate.ts';

export interface TrainingSettings extends GeneratorSettings {
  steps: number;
  seed: number;
  /** Where checkpoints go. */
  run: string;
  /** Where the best weights are exported. */
  out: string;
  resume: boolean;
}

const BATCH = 256;
const STEPS_PER_ORDER = 64;
const STEPS_PER_VALIDATION = 2048;
const SMOOTHING = 0.005;

interface Schedule {
  rate: number;
  easyPriority: number;
}

function scheduleAt(step: number, steps: number): Schedule {
  return {
    // A short rise, then a straight fall to nothing. Long runs do better at a lower rate.
    rate: Math.min(1, (step + 1) / 100) * (1 - step / steps) * Math.min(1, Math.sqrt(10_000 / steps)),
    // A network fed on hard examples doubts plain ones, so the run ends on a more ordinary mix.
    easyPriority: step < 0.88 * steps ? 0.09 : 0.4,
  };
}

function trainStep(
  network: NetworkName,
  optimiser: Optimiser,
  model: Model,
  replay: Replay,
  random: Random,
  { rate, easyPriority }: Schedule,
): number {
  const { height, width, channels } = INPUT_SHAPES[network];
  const { classes, vary } = TASKS[network];
  const length = height * width * channels;
  const inputs = new Float32Array(BATCH * length);
  const stored = new Float32Array(length);
  const targets = new Float32Array(BATCH * classes.length).fill(SMOOTHING / classes.length);
  const drawn = Array.from({ length: BATCH }, (_, row) => {
    const { slot, label } = replay.draw(random, stored);
    const answer = row * classes.length + vary(stored, label, random, inputs.subarray(row * length));
    targets[answer] += 1 - SMOOTHING;
    return { slot, answer };
  });
  return tf.tidy(() => {
    const { value, grads } = tf.variableGrads(() => {
      const logs = tf.logSoftmax(model.trainingLogits(tf.tensor4d(inputs, [BATCH, height, width, channels])));
      const values = logs.dataSync();
      for (const { slot, answer } of drawn) replay.report(slot, 1 - Math.exp(values[answer]), easyPriority);
      return tf.mul(tf.sum(tf.mul(logs, tf.tensor(targets, logs.shape))), -1 / BATCH) as Scalar;
    }, [...model.kernels, ...model.otherWeights]);
    optimiser.step(grads, rate);
    return value.dataSync()[0];
  });
}

async function exportIfBest(
  { network, out }: TrainingSettings,
  model: Model,
  examples: PackedExamples,
  bestAccuracy: number,
): Promise<Validation> {
  const { classes } = TASKS[network];
  const layers = model.fold();
  const folded = toLayersModel(INPUT_SHAPES[network], layers);
  const validation = validate(folded, INPUT_SHAPES[network], classes.length, examples);
  if (validation.accuracy > bestAccuracy) {
    await exportTfjs(folded, join(out, network));
    exportOnnx(INPUT_SHAPES[network], layers, classes.length, join(out, `${network}.onnx`));
    writeReport(classes, validation.confusion, join(out, `${network}-results`));
  }
  folded.dispose();
  return validation;
}

export async function trainNetwork(settings: TrainingSettings): Promise<void> {
  const { network, steps, run, seed } = settings;
  const task = TASKS[network];
  const shape = INPUT_SHAPES[network];
  for (const folder of [run, settings.out]) mkdirSync(folder, { recursive: true });
  const model = new Model(shape, task.layers, task.classes.length);
  const optimiser = new Optimiser(model);
  const latest = join(run, `${network}-latest.checkpoint`);
  const progress: Progress = settings.resume ? loadCheckpoint(latest, model) : { step: 0, bestAccuracy: 0 };

  const supply = new ExampleSupply(settings);
  const replay = new Replay(shape.height * shape.width * shape.channels);
  const scenes = Math.ceil(task.scenesPerStep * STEPS_PER_ORDER);
  const headStart = Math.min(scenes * 8, steps);
  const validationExamples = await supply.order({ firstSeed: 0, scenes: headStart, validation: true });
  let nextSeed = seed * 10_000_000 + Math.ceil(progress.step * task.scenesPerStep);
  const order = (count: number): Promise<PackedExamples> =>
    supply.order({ firstSeed: (nextSeed += count) - count, scenes: count, validation: false });
  let pending = order(headStart);

  const random = new Random(nextSeed);
  const [firstStep, started] = [progress.step, performance.now()];
  let loss = 0;
  while (progress.step < steps) {
    if ((progress.step - firstStep) % STEPS_PER_ORDER === 0) {
      replay.add(await pending);
      pending = order(scenes);
    }
    const stepLoss = trainStep(network, optimiser, model, replay, random, scheduleAt(progress.step++, steps));
    loss += (stepLoss - loss) / Math.min(256, progress.step - firstStep);
    // Lets the generator's messages in.
    await new Promise(setImmediate);
    const last = progress.step === steps;
    if (progress.step % 512 !== 0 && !last) continue;

    const pace = ((progress.step - firstStep) * 1000) / (performance.now() - started);
    const minutesLeft = Math.round((steps - progress.step) / pace / 60);
    let line = `${network} ${progress.step}/${steps}  loss ${loss.toFixed(4)}  ${Math.round(pace * BATCH)}/s  ${minutesLeft} min left`;
    if (progress.step % STEPS_PER_VALIDATION === 0 || last) {
      const validation = await exportIfBest(settings, model, validationExamples, progress.bestAccuracy);
      line += `  validation loss ${validation.loss.toFixed(4)}, ${(validation.accuracy * 100).toFixed(2)}% right`;
      if (validation.accuracy > progress.bestAccuracy) {
        progress.bestAccuracy = validation.accuracy;
        saveCheckpoint(join(run, `${network}-best.checkpoint`), model, progress);
        line += ' (best, exported)';
      }
    }
    saveCheckpoint(latest, model, progress);
    console.log(line);
  }
  await pending;
  supply.close();
}
