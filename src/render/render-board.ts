import { type Colour, type Move, type Square, colourOf, squareAt } from '../position/board.ts';
import { type Position, parseFen } from '../position/fen.ts';
import { isInCheck } from '../position/legality.ts';
import {
  MARGIN,
  PICTURE_HEIGHT,
  PICTURE_WIDTH,
  SCANLINE_LENGTH,
  SQUARE_SIZE,
  type SpriteName,
  pieceSprite,
} from './layout.ts';
import { encodePng } from './png.ts';
import { loadSprite } from './sprites.ts';

export interface RenderOptions {
  /** The colour at the bottom; White by default. */
  bottom?: Colour;
  /** Squares to mark as doubtful. */
  uncertain?: readonly Square[];
  lastMove?: Move | null;
}

// Each is a megabyte, and dozens would pile up between garbage collections.
const spareCanvases: Buffer[] = [];
const MAX_SPARE_CANVASES = 4;

/** Draws a position, legal or not, as a PNG. Rejects with a `TypeError` if `fen` is not a FEN. */
export async function renderBoard(fen: string, options: RenderOptions = {}): Promise<Buffer> {
  const position = parseFen(fen);
  if (!position) throw new TypeError('Expected a FEN, such as "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".');
  const { bottom = 'white' } = options;
  if (bottom !== 'white' && bottom !== 'black') throw new TypeError('Expected "white" or "black" for bottom.');

  const frame = loadSprite(`frame-${bottom}-${position.turn}`);
  const canvas = spareCanvases.pop() ?? Buffer.allocUnsafe(frame.length);
  canvas.set(frame);
  for (let index = 0; index < 64; index++) {
    const cell = bottom === 'white' ? index : 63 - index;
    for (const name of listLayers(position, index, options)) stamp(canvas, loadSprite(name), cell);
  }
  const png = await encodePng(canvas, PICTURE_WIDTH, PICTURE_HEIGHT);
  if (spareCanvases.length < MAX_SPARE_CANVASES) spareCanvases.push(canvas);
  return png;
}

/** What lies on a square, lowest first. */
function listLayers({ board, turn }: Position, index: number, { uncertain, lastMove }: RenderOptions): SpriteName[] {
  const square = squareAt(index);
  const piece = board[index];
  const doubtful = uncertain?.includes(square);
  const layers: SpriteName[] = [];
  if (square === lastMove?.from || square === lastMove?.to) layers.push('last-move');
  if (piece?.toLowerCase() === 'k' && colourOf(piece) === turn && isInCheck(board, turn)) layers.push('check');
  if (doubtful) layers.push('doubt');
  if (piece) layers.push(pieceSprite(piece));
  if (doubtful) layers.push('doubt-badge');
  return layers;
}

function stamp(canvas: Uint8Array, sprite: Uint8Array, cell: number): void {
  const left = MARGIN + (cell % 8) * SQUARE_SIZE;
  const top = MARGIN + (cell >> 3) * SQUARE_SIZE;
  for (let y = 0, from = 0; y < SQUARE_SIZE; y++) {
    let to = (top + y) * SCANLINE_LENGTH + 1 + left * 3;
    for (let x = 0; x < SQUARE_SIZE; x++, from += 4, to += 3) {
      const alpha = sprite[from + 3];
      if (alpha === 0) continue;
      for (let channel = 0; channel < 3; channel++) {
        canvas[to + channel] = (sprite[from + channel] * alpha + canvas[to + channel] * (255 - alpha) + 127) / 255;
      }
    }
  }
}
