import { createCanvas, loadImage, type Image, type SKRSContext2D } from '@napi-rs/canvas';
import { colourOf, PIECES, type Board, type Piece } from '../../position/board.ts';
import type { PieceSet } from './art.ts';
import { atSquare, UNIT, type Pen } from './pen.ts';
import type { Random } from './random.ts';

export type Sprites = Record<Piece, Image>;

const SPRITE_SIZE = 96;

async function redraw(set: PieceSet, draw: (context: SKRSContext2D, piece: Piece) => void): Promise<Sprites> {
  const entries = Object.keys(set.images).map(async (piece) => {
    const canvas = createCanvas(SPRITE_SIZE, SPRITE_SIZE);
    const context = canvas.getContext('2d');
    context.imageSmoothingQuality = 'medium';
    draw(context, piece as Piece);
    return [piece, await loadImage(canvas.toBuffer('image/png'))];
  });
  return Object.fromEntries(await Promise.all(entries)) as Sprites;
}

function fillShape(context: SKRSContext2D, colour: string): void {
  context.globalCompositeOperation = 'source-in';
  context.fillStyle = colour;
  context.fillRect(0, 0, SPRITE_SIZE, SPRITE_SIZE);
}

const halos = new WeakMap<PieceSet, Promise<Sprites>>();

/** The white rim that print leaves between a piece and the hatching. */
export function halosOf(set: PieceSet): Promise<Sprites> {
  const sprites =
    halos.get(set) ??
    redraw(set, (context, piece) => {
      for (let angle = 0; angle < 6.2; angle += Math.PI / 5) {
        context.drawImage(set.images[piece], Math.cos(angle) * 3.5, Math.sin(angle) * 3.5, SPRITE_SIZE, SPRITE_SIZE);
      }
      fillShape(context, 'white');
    });
  halos.set(set, sprites);
  return sprites;
}

/** Joins one design's head to another's foot and stretches the 16 bands unevenly, as a new designer might. */
function drawReshaped(context: SKRSContext2D, head: Image, foot: Image, firstOfFoot: number, random: Random): void {
  const bands = 16;
  const rise = random.around(0.13);
  const [waist, taper] = [random.around(0.25), random.around(0.2)];
  const girth = random.chance(0.3) ? random.between(0.74, 1.15) : 1;
  const heightAt = (part: number): number => Math.round((part + rise * Math.sin(part * Math.PI)) * SPRITE_SIZE);
  for (let band = 0; band < bands; band++) {
    const image = band < firstOfFoot ? head : foot;
    const [top, bottom] = [band / bands, (band + 1) / bands];
    const width = SPRITE_SIZE * girth * (1 + waist * Math.cos(top * 2 * Math.PI) * 0.6 + taper * (top * 2 - 1));
    const source = [0, top * image.height, image.width, image.height / bands] as const;
    context.drawImage(
      image,
      ...source,
      (SPRITE_SIZE - width) / 2,
      heightAt(top),
      width,
      heightAt(bottom) - heightAt(top),
    );
  }
}

/** Engraved highlights and chipped type: pale scratches in the ink, and dark ones in the paper. */
function wearOut(context: SKRSContext2D, random: Random): void {
  context.globalCompositeOperation = 'source-atop';
  for (let scratch = 4 + random.below(14); scratch > 0; scratch--) {
    const [long, short] = [random.between(4, 24), random.between(1, 3)];
    const [width, height] = random.chance(0.55) ? [long, short] : [short, long];
    context.fillStyle = random.chance(0.65) ? 'white' : 'black';
    context.fillRect(random.between(22, 74) - width / 2, random.between(15, 85) - height / 2, width, height);
  }
  context.fillStyle = random.pick(['white', 'black']);
  for (let rings = random.below(4); rings > 0; rings--)
    context.fillRect(0, random.between(50, 86), SPRITE_SIZE, random.between(1, 2.5));
}

/** A new design derived from a set, so that the network meets more designs than the art holds. */
export async function deriveSet(set: PieceSet, donor: PieceSet, random: Random, recolour: boolean): Promise<PieceSet> {
  // Terminals and plain apps draw both sides with the filled glyph, and old programs with the outlined one.
  const style = recolour
    ? random.pick(['flat', 'outlined', 'tinted', 'tinted'])
    : random.pick(['worn', 'plain', 'plain']);
  const tints = {
    white: random.colour(style === 'tinted' ? 68 : 85, 100),
    black: style === 'outlined' ? random.colour(22, 46) : random.colour(3, style === 'flat' ? 18 : 38),
  };
  const images = await redraw(set, (context, piece) => {
    const glyph = (
      style === 'flat' ? piece.toLowerCase() : style === 'outlined' ? piece.toUpperCase() : piece
    ) as Piece;
    // Only the very base may come from another kind of piece: above it, the shape says what the piece is.
    const firstOfFoot = random.pick([8, 9, 10, 11, 12, 12, 16]);
    const footKind =
      firstOfFoot === 12 ? random.pick(PIECES.filter((other) => colourOf(other) === colourOf(glyph))) : glyph;
    drawReshaped(context, set.images[glyph], donor.images[footKind], firstOfFoot, random);
    if (style === 'flat') return fillShape(context, tints[colourOf(piece)]);
    if (style === 'worn') wearOut(context, random);
    if (!recolour) return;
    const shape = createCanvas(SPRITE_SIZE, SPRITE_SIZE);
    shape.getContext('2d').drawImage(context.canvas, 0, 0);
    fillShape(shape.getContext('2d'), tints[colourOf(piece)]);
    context.globalCompositeOperation = colourOf(glyph) === 'white' ? 'multiply' : 'screen';
    context.drawImage(shape, 0, 0);
  });
  return { ...set, images, name: `${set.name}-${style}` };
}

export interface PieceLayout {
  scale: number;
  /** How far sizes and places vary, from 0 (as the sites draw them) to 1 (loose type). */
  looseness: number;
  halo?: Sprites;
}

export function drawPieces(pen: Pen, board: Board, sprites: Sprites, { scale, looseness, halo }: PieceLayout): void {
  const { context, random } = pen;
  const lift = random.around(9) * looseness;
  const stretch = 1 + random.around(0.2) * looseness;
  const haloScale = random.between(0.96, 1.1);
  board.forEach((piece, square) => {
    if (!piece) return;
    atSquare(pen, square, () => {
      const size = UNIT * scale * (1 + random.around(0.12) * looseness);
      context.translate(random.around(6) * looseness, lift + random.around(5) * looseness);
      context.rotate(random.around(0.11) * looseness);
      context.transform(1, 0, random.around(0.12) * looseness, 1, 0, 0);
      context.scale(size * stretch, size);
      if (halo) context.drawImage(halo[piece], -haloScale / 2, -haloScale / 2, haloScale, haloScale);
      context.drawImage(sprites[piece], -0.5, -0.5, 1, 1);
    });
  });
}
