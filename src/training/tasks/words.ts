import { cutWindows, findStarts, WINDOW_LENGTH, WORD_CLASSES } from '../../vision/clues/printed-turn.ts';
import type { Projection } from '../../vision/geometry.ts';
import { chooseFont, createPen, drawBackground, rasterOf, UNIT, type Pen } from '../generate/pen.ts';
import { Random } from '../generate/random.ts';
import { drawFlatSquares, drawFrame } from '../generate/squares.ts';
import { decoyPhrase, drawDecoyMark, drawMarker, turnPhrase } from '../generate/turn-signs.ts';
import { photograph, print, resave } from '../generate/wear.ts';
import { varyGrey, type Example, type Sources, type Task } from './task.ts';

/** Where a sign begins, in units. */
interface Sign {
  left: number;
  middle: number;
  size: number;
  label: (typeof WORD_CLASSES)[number];
}

const MARGIN = 2.6;

function drawCaptions(pen: Pen, ink: string): Sign[] {
  const { context, random } = pen;
  const signs: Sign[] = [];
  for (const [first, last] of [
    [-195, -15],
    [815, 1045],
  ]) {
    const size = random.between(19, 48);
    for (let baseline = first + size + random.below(15); baseline < last; baseline += size * random.between(1.7, 2.2)) {
      for (let left = random.between(-120, 60); left < 720; left += size * random.between(2, 4)) {
        const turn = random.chance(0.4) ? random.pick(['white', 'black'] as const) : null;
        const prefix = random.chance(0.2) ? `${random.below(400)}${random.pick(['. ', ') ', ' ', ': '])}` : '';
        const text = turn ? turnPhrase(random, turn) : decoyPhrase(random);
        context.font = chooseFont(pen, size * 1.4);
        context.fillStyle = ink;
        context.fillText(prefix + text, left, baseline);
        const start = left + (prefix ? context.measureText(prefix).width : 0);
        if (turn) signs.push({ left: start, middle: baseline - size / 2, size, label: `${turn} words` });
        left += context.measureText(prefix + text).width;
      }
    }
  }
  return signs;
}

function drawSideMarks(pen: Pen, ink: string, onPaper: boolean): Sign[] {
  const { context, random } = pen;
  const signs: Sign[] = [];
  for (const beside of ['left', 'right']) {
    for (let top = random.between(0, 60); top < 730; top += random.between(110, 220)) {
      const size = random.between(22, 68);
      const left = beside === 'left' ? -size * 1.3 - random.between(15, 55) : 800 + random.between(18, 65);
      const turn = random.pick(['white', 'black'] as const);
      const kind = onPaper ? random.pick(['marker', 'marker', 'letter', null, null] as const) : null;
      context.fillStyle = ink;
      context.font = chooseFont(pen, size * 1.4);
      if (kind === 'marker') drawMarker(pen, turn, left, top, size, ink);
      else if (kind === 'letter') context.fillText(turn[0].toUpperCase(), left, top + size);
      else drawDecoyMark(pen, left, top, size);
      if (kind) signs.push({ left, middle: top + size / 2, size, label: `${turn} ${kind}` });
    }
  }
  return signs;
}

async function examples({ art }: Sources, seed: number): Promise<Example[]> {
  const random = new Random(seed);
  const square = random.between(24, 40);
  const side = Math.round(square * (8 + 2 * MARGIN));
  const pen = createPen(art, random, side, side);
  const { context } = pen;
  const onPaper = random.chance(0.72);
  const ink = onPaper ? 'black' : random.colour(60, 100);
  context.fillStyle = onPaper ? 'white' : random.colour(3, 25);
  context.fillRect(0, 0, side, side);
  context.scale(square / UNIT, square / UNIT);
  context.translate(MARGIN * UNIT, MARGIN * UNIT);
  drawFlatSquares(pen, 'white', random.colour(55, 85));
  if (onPaper) drawFrame(pen, ink);
  const cluttered = !onPaper && random.chance(0.4);
  // Programs' windows and photos supply real text and shapes that say nothing of the turn.
  if (cluttered) for (const top of [-260, 800]) drawBackground(pen, -260, top - random.between(0, 200), 1320, 600);
  const signs = cluttered ? [] : [...drawCaptions(pen, ink), ...drawSideMarks(pen, ink, onPaper)];

  let raster = rasterOf(pen);
  if (onPaper && random.chance(0.2)) raster = await print(raster, random, square);
  if (random.chance(0.25)) raster = await photograph(raster, random, square * 0.7, !onPaper);
  raster = await resave(
    raster,
    random,
    random.chance(0.4) ? random.between(0.6, 1) : 1,
    random.pick([undefined, 45, 80]),
  );
  const pixels = (square * raster.width) / side;
  const tilt = random.around(0.025);
  const project: Projection = (u, v) => [(u + MARGIN) * pixels, (v + MARGIN + (u - 4) * tilt) * pixels];

  const starts = findStarts(raster, project);
  const windows = cutWindows(raster, project, starts);
  return starts.flatMap(({ box }, i) => {
    const middle = ((box.top + box.bottom) / 2 + (box.left - 4) * tilt) * UNIT;
    const sign = signs.find(
      ({ left, size, ...at }) =>
        Math.abs(at.middle - middle) < size * 0.7 && Math.abs(left - box.left * UNIT) < size * 0.9,
    );
    // A window that begins in a broken letter has no right answer.
    if (
      sign &&
      (Math.abs(sign.left - box.left * UNIT) > sign.size * 0.45 || (box.bottom - box.top) * UNIT < sign.size * 0.7)
    )
      return [];
    if (!sign && random.chance(0.4)) return [];
    const input = windows.subarray(i * WINDOW_LENGTH, (i + 1) * WINDOW_LENGTH);
    return [{ input, label: WORD_CLASSES.indexOf(sign?.label ?? 'other') }];
  });
}

export const wordsTask: Task = {
  classes: WORD_CLASSES,
  layers: [
    { kind: 'conv', filters: 24, size: 4, stride: 2 },
    { kind: 'conv', filters: 40, size: 3, stride: 2 },
    { kind: 'conv', filters: 48, size: 3, stride: 2 },
    { kind: 'conv', filters: 64, size: 3, stride: 2 },
    { kind: 'flatten' },
    { kind: 'conv', filters: 64, size: 1, stride: 1 },
  ],
  steps: 10_240,
  scenesPerStep: 1.5,
  examples,
  vary: (input, label, random, out) => varyGrey(input, label, random, out, false),
};
