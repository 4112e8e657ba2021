import { colourOf, PIECES, type Board } from '../../position/board.ts';
import { isBookArt, type PieceSet } from './art.ts';
import { drawCoordinates, type CoordinateLabels } from './coordinate-labels.ts';
import { drawOverlays, drawUnderlays } from './overlays.ts';
import { chooseFont, drawBackground, gibberish, UNIT, type Pen } from './pen.ts';
import { drawPieces, halosOf } from './pieces.ts';
import { grey, type Random } from './random.ts';
import { drawFrame, drawPrintSquares, drawScreenSquares, tintSquare } from './squares.ts';

export interface Diagram {
  /** As drawn, from the top left. */
  board: Board;
  set: PieceSet;
  /** Whether coordinates, if any, are those of Black's view. */
  flipped: boolean;
  coordinateChance: number;
}

/** Kings and queens are far commoner than in games, because each kind must be learned as well. */
const PIECE_MIX = [...PIECES, 'P', 'p'] as const;

export function randomBoard(random: Random, emptyShare: number): Board {
  return Array.from({ length: 64 }, () => (random.chance(emptyShare) ? null : random.pick(PIECE_MIX)));
}

function drawNearbyText(pen: Pen, colour: string, gap: number): void {
  const { context, random } = pen;
  context.font = chooseFont(pen, random.between(25, 55));
  context.fillStyle = colour;
  context.textAlign = 'left';
  context.textBaseline = 'middle';
  for (const y of [-gap, 8 * UNIT + gap]) {
    if (random.chance(0.5)) context.fillText(gibberish(random, 2 + random.below(7)), random.between(0, 300), y);
  }
}

/** The colours of a light and a dark square as drawn: sites write coordinates in the opposite one. */
function squareColours({ context }: Pen): string[] {
  const { a, b, c, d, e, f } = context.getTransform();
  return [50, 150].map((x) => {
    const [red, green, blue] = context.getImageData(a * x + c * 50 + e, b * x + d * 50 + f, 1, 1).data;
    return `rgb(${red},${green},${blue})`;
  });
}

export function drawScreenDiagram(pen: Pen, { board, set, flipped, coordinateChance }: Diagram): CoordinateLabels[] {
  const { context, random } = pen;
  const darkPage = random.chance(0.55);
  const text = darkPage ? random.colour(55, 100) : random.colour(0, 45);
  const labelled = random.chance(coordinateChance);
  const inside = random.chance(0.65);
  context.fillStyle = darkPage ? random.colour(3, 28) : random.colour(72, 100);
  context.fillRect(-2 * UNIT, -2 * UNIT, 12 * UNIT, 12 * UNIT);
  if (labelled && !inside) {
    if (random.chance(0.3)) drawFrame(pen, text);
  } else if (random.chance(0.2)) drawBackground(pen, -2 * UNIT, -2 * UNIT, 12 * UNIT, 12 * UNIT);
  else drawNearbyText(pen, text, random.between(25, 70));

  const flat = set.name.endsWith('-flat');
  drawScreenSquares(pen, flat);
  const plain = random.pick(['black', 'white', '#333']);
  const insideColours = random.chance(0.75)
    ? squareColours(pen).reverse()
    : [plain === 'white' ? '#555' : plain, plain];
  if (!flat) drawUnderlays(pen, board);
  const labels = labelled ? drawCoordinates(pen, flipped, inside, inside ? insideColours : [text, text]) : [];

  context.save();
  // A chess font on a web page lets the square show through its white pieces.
  if (isBookArt(set) && !/-(flat|outlined|tinted)$/.test(set.name) && random.chance(0.15))
    context.globalCompositeOperation = 'multiply';
  if (random.chance(0.1)) {
    context.shadowColor = grey(0, random.between(0.3, 0.7));
    context.shadowOffsetX = context.shadowOffsetY = random.between(1, 3);
  }
  const asSites = random.chance(0.45);
  drawPieces(pen, board, set.images, {
    scale: asSites ? 1 : 1.1 - 0.48 * random.next() ** 1.5,
    looseness: asSites ? 0 : random.next(),
  });
  context.restore();
  drawOverlays(pen, board, 1);
  return labels;
}

export async function drawPrintDiagram(pen: Pen, diagram: Diagram, patterned: boolean): Promise<CoordinateLabels[]> {
  const { context, random } = pen;
  drawPrintSquares(pen, !patterned);
  if (random.chance(0.9)) drawFrame(pen, 'black');
  const labelled = random.chance(diagram.coordinateChance);
  const labels = labelled ? drawCoordinates(pen, diagram.flipped, false, ['black', 'black']) : [];
  drawPieces(pen, diagram.board, diagram.set.images, {
    scale: 1.12 - 0.44 * random.next() ** 1.3,
    looseness: random.next(),
    halo: random.chance(patterned ? 0.75 : 0.15) ? await halosOf(diagram.set) : undefined,
  });
  if (random.chance(0.07)) colourInk(pen, diagram.board);
  drawOverlays(pen, diagram.board, 0.12);
  if (random.chance(0.25)) drawShowThrough(pen);
  for (let specks = random.chance(0.3) ? random.below(120) : 0; specks > 0; specks--) {
    context.fillStyle = random.pick(['black', 'white']);
    context.fillRect(random.between(0, 800), random.between(0, 800), random.between(1, 7), random.between(1, 7));
  }
  return labels;
}

/** Problemists' rubber stamps and two-colour printing give each side an ink of its own. */
function colourInk(pen: Pen, board: Board): void {
  const inks = {
    white: `hsl(${pen.random.around(25)},75%,48%)`,
    black: `hsl(${pen.random.between(200, 280)},50%,38%)`,
  };
  pen.context.globalCompositeOperation = 'screen';
  board.forEach((piece, square) => tintSquare(pen, square, inks[piece ? colourOf(piece) : 'black']));
  pen.context.globalCompositeOperation = 'source-over';
}

/** The text on the other side of a thin page. */
function drawShowThrough(pen: Pen): void {
  const { context, random } = pen;
  const size = random.between(35, 65);
  context.save();
  context.scale(-1, 1);
  context.font = chooseFont(pen, size);
  context.textAlign = 'left';
  context.fillStyle = grey(0, random.between(0.04, 0.16));
  for (let y = 0; y < 8.5 * UNIT; y += size * 1.3) context.fillText(gibberish(random, 9), -8.5 * UNIT, y);
  context.restore();
}

export function drawPaper(pen: Pen): void {
  pen.context.fillStyle = 'white';
  pen.context.fillRect(-2 * UNIT, -2 * UNIT, 12 * UNIT, 12 * UNIT);
  drawNearbyText(pen, 'black', pen.random.between(90, 130));
}
