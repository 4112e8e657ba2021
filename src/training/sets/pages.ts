import type { Raster } from '../../image/raster.ts';
import type { Board } from '../../position/board.ts';
import { parseFen } from '../../position/fen.ts';
import { quadOf, type Point, type Projection } from '../../vision/geometry.ts';
import { cutPatch } from '../../vision/patch.ts';
import type { LabelledBoard } from '../evaluate/score.ts';
import { isBookArt, type Art } from '../generate/art.ts';
import { drawCoordinates } from '../generate/coordinate-labels.ts';
import { chooseFont, createPen, rasterOf, UNIT, type Pen } from '../generate/pen.ts';
import { drawPieces, halosOf } from '../generate/pieces.ts';
import { Random } from '../generate/random.ts';
import { drawFrame, drawPrintSquares } from '../generate/squares.ts';
import { drawMarker, turnPhrase } from '../generate/turn-signs.ts';
import { photograph, toSharp } from '../generate/wear.ts';
import type { LabelledPicture } from './labelled-picture.ts';

export interface PageLayout {
  columns: number;
  rows: number;
  /** A square's side in pixels. */
  square: number;
}

/** Each diagram's share of the page, in squares. */
const CELL = { width: 11, height: 12 };

/** A page of a puzzle book: every diagram in one style, each with a marker or a caption for the side to move. */
export async function drawPage(
  art: Art,
  random: Random,
  { columns, rows, square }: PageLayout,
): Promise<{ raster: Raster; boards: LabelledBoard[] }> {
  const page = createPen(
    art,
    random,
    Math.round(columns * CELL.width * square),
    Math.round(rows * CELL.height * square),
  );
  const { context } = page;
  const set = random.pick(art.pieceSets.filter(isBookArt));
  const style = random.below(2 ** 30);
  const boards: LabelledBoard[] = [];
  context.fillStyle = 'white';
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  for (let index = 0; index < columns * rows; index++) {
    const { fen } = random.pick(art.positions);
    const position = parseFen(fen);
    const turn = position?.turn ?? 'white';
    const pen: Pen = { ...page, random: new Random(style) };
    const [left, top] = [(index % columns) * CELL.width + 1.5, Math.floor(index / columns) * CELL.height + 1.2];
    context.setTransform(square / UNIT, 0, 0, square / UNIT, left * square, top * square);
    drawPrintSquares(pen, pen.random.chance(0.3));
    drawFrame(pen, 'black');
    if (pen.random.chance(0.5)) drawCoordinates(pen, false, false, ['black', 'black']);
    context.fillStyle = 'black';
    context.textAlign = 'center';
    context.font = chooseFont(pen, 52);
    if (pen.random.chance(0.5)) context.fillText(turnPhrase(pen.random, turn), 400, 935);
    else drawMarker(pen, turn, 835, turn === 'white' ? 735 : 15, 50, 'black');
    drawPieces(pen, position?.board as Board, set.images, { scale: 0.98, looseness: 0, halo: await halosOf(set) });
    boards.push({ placement: fen.split(' ')[0], bottom: 'white', turn: turn === 'white' ? 'w' : 'b' });
  }
  return { raster: rasterOf(page), boards };
}

export interface Pose {
  angle: number;
  /** How much nearer one edge is than the middle, as a share of the distance. */
  tilt: number;
  /** How far the page bows, as a share of its size. */
  curve: number;
}

/** The page as a camera sees it. The paper goes on past the frame. */
export function holdAt(page: Raster, { angle, tilt, curve }: Pose): Raster {
  const block = 16;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [width, height] = [[cos, sin], [sin, cos]].map(
    ([a, b]) => Math.ceil(((Math.abs(a * page.width) + Math.abs(b * page.height)) * (1.03 + Math.abs(tilt))) / block) * block,
  ); // prettier-ignore
  const toPage: Projection = (x, y): Point => {
    const across = (x - width / 2) * cos + (y - height / 2) * sin;
    const down = (y - height / 2) * cos - (x - width / 2) * sin;
    const depth = 1 + (2 * tilt * down) / page.height;
    const bow = curve * page.height * Math.cos((Math.PI * across) / page.width);
    return [page.width / 2 + across / depth, page.height / 2 + down / depth + bow];
  };
  const data = new Uint8Array(width * height * 3);
  for (let y = 0; y < height; y += block) {
    for (let x = 0; x < width; x += block) {
      const patch = cutPatch(page, quadOf(toPage, x, y, x + block, y + block), block, block);
      for (let row = 0; row < block; row++)
        data.set(patch.subarray(row * block * 3, (row + 1) * block * 3), ((y + row) * width + x) * 3);
    }
  }
  return { data, width, height };
}

/** Photographed pages of 2 to 12 diagrams, turned by any angle, with boards from about 130 to 320 px. */
export async function* makePages(art: Art, seed: number, count: number): AsyncGenerator<LabelledPicture> {
  const random = new Random(seed);
  for (let made = 0; made < count; made++) {
    const [columns, rows] = random.pick([[1, 2], [2, 2], [2, 3], [3, 4]]); // prettier-ignore
    const { raster, boards } = await drawPage(art, random, { columns, rows, square: 44 });
    const angle = random.chance(0.7)
      ? (random.below(4) * Math.PI) / 2 + random.around(0.12)
      : random.between(0, 2 * Math.PI);
    const held = holdAt(raster, { angle, tilt: random.around(0.15), curve: random.around(0.03) });
    const square = random.between(16, 40);
    const image = toSharp(await photograph(held, random, 28, false)).resize(Math.round((held.width * square) / 44));
    yield {
      bytes: await image.jpeg({ quality: 82 }).toBuffer(),
      extension: 'jpg',
      boards,
      tags: [`square-${Math.round(square)}`],
    };
  }
}
