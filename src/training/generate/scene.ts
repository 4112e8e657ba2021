import type { Raster } from '../../image/raster.ts';
import type { Board } from '../../position/board.ts';
import type { Projection } from '../../vision/geometry.ts';
import { isBookArt, type Art, type PieceSet } from './art.ts';
import type { CoordinateLabels } from './coordinate-labels.ts';
import { drawPaper, drawPrintDiagram, drawScreenDiagram, randomBoard } from './diagram.ts';
import { drawCounters, drawCover } from './obstacles.ts';
import { createPen, rasterOf, UNIT } from './pen.ts';
import { deriveSet } from './pieces.ts';
import { grey, Random } from './random.ts';
import { photograph, print, resave } from './wear.ts';

export interface SceneOptions {
  emptyShare: number;
  /** Around the board, in squares. */
  margin: number;
  coordinateChance: number;
  /** The least size of a square in the finished picture, in pixels. */
  smallestSquare: number;
  printShare: number;
  /** As drawn. Without one, squares are filled at random. */
  board?: Board;
}

export interface Scene {
  raster: Raster;
  project: Projection;
  board: Board;
  /** For each square, the share hidden by something that is no chess piece. */
  hidden: number[];
  coordinates: CoordinateLabels[];
}

/** Deriving a set costs more than drawing a board, so a run of seeds shares a few. */
const derivedSets = new Map<string, Promise<PieceSet>>();

function chooseSet(art: Art, seed: number, random: Random, printed: boolean): PieceSet | Promise<PieceSet> {
  const bookSets = art.pieceSets.filter(isBookArt);
  const choose = (chooser: Random): PieceSet =>
    chooser.weighted(printed && bookSets.length > 0 && chooser.chance(0.85) ? bookSets : art.pieceSets);
  if (random.chance(printed ? 0.55 : 0.76)) return choose(random);
  const variant = (seed >> 5) * 8 + (printed ? 4 : 0) + random.below(4);
  const key = `${art.pieceSets.length}:${variant}`;
  if (derivedSets.size > 64) derivedSets.clear();
  const chooser = new Random(variant);
  const base = choose(chooser);
  const derived =
    derivedSets.get(key) ??
    deriveSet(base, isBookArt(base) ? chooser.weighted(bookSets) : base, chooser, !printed && isBookArt(base));
  derivedSets.set(key, derived);
  return derived;
}

/** One labelled board as a screen, a book or a camera shows it. The same art, seed and options give the same scene. */
export async function generateScene(art: Art, seed: number, options: SceneOptions): Promise<Scene> {
  const random = new Random(seed);
  const printed = random.chance(options.printShare);
  const patterned = printed && random.chance(0.78);
  const photographed = random.chance(printed ? 0.4 : 0.25);
  const square = printed ? random.between(40, 66) : random.between(Math.max(26, options.smallestSquare), 72);
  const side = Math.round(square * (8 + 2 * options.margin));
  const pen = createPen(art, random, side, side);
  const { context } = pen;
  const angle = photographed || random.chance(printed ? 0.5 : 0.05) ? random.around(0.04) : 0;
  context.translate(side / 2, side / 2);
  context.rotate(angle);
  context.scale(square / UNIT, square / UNIT);
  context.translate(-4 * UNIT, -4 * UNIT);

  const counters = !printed && !options.board && random.chance(0.04);
  const board = options.board ?? randomBoard(random, counters ? 1 : options.emptyShare);
  const set = await chooseSet(art, seed, random, printed);
  const diagram = { board, set, flipped: random.chance(0.5), coordinateChance: options.coordinateChance };
  if (printed) drawPaper(pen);
  const coordinates = printed ? await drawPrintDiagram(pen, diagram, patterned) : drawScreenDiagram(pen, diagram);
  let hidden = board.map(() => Number(counters && random.chance(0.55)));
  if (counters)
    drawCounters(
      pen,
      [...hidden.keys()].filter((index) => hidden[index]),
    );
  else if (random.chance(0.07)) hidden = drawCover(pen);
  if (!printed && random.chance(0.08)) {
    context.fillStyle = grey(random.pick([0, 0, 255]), random.between(0.3, 0.75));
    context.fillRect(-2 * UNIT, -2 * UNIT, 12 * UNIT, 12 * UNIT);
  }

  let raster = rasterOf(pen);
  if (patterned && random.chance(0.8)) raster = await print(raster, random, square);
  if (photographed) raster = await photograph(raster, random, square, !printed);
  const smallest = options.smallestSquare * (printed || photographed ? 1.3 : 1);
  const scale = random.chance(0.5) ? Math.min(1, random.between(smallest, smallest + 26) / square) : 1;
  const quality = random.chance(0.55) ? Math.round(random.between(square * scale < 22 ? 55 : 22, 95)) : undefined;
  raster = await resave(raster, random, scale, quality);

  const centre = raster.width / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((part) => (part * square * raster.width) / side);
  const project: Projection = (u, v) => [
    centre + (u - 4) * cos - (v - 4) * sin,
    centre + (u - 4) * sin + (v - 4) * cos,
  ];
  return { raster, project, board, hidden, coordinates };
}

/** The board finder is never exact, so training tiles are not either. */
export function misplace(project: Projection, random: Random, reach: number): Projection {
  const [shiftU, shiftV] = [random.around(reach), random.around(reach)];
  const [uu, uv, vu, vv] = [0, 0, 0, 0].map(() => random.around(reach / 5));
  return (u, v) => project(u + shiftU + (u - 4) * uu + (v - 4) * uv, v + shiftV + (u - 4) * vu + (v - 4) * vv);
}
