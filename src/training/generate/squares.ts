import { isBookArt } from './art.ts';
import { atSquare, drawBackground, isDarkSquare, UNIT, type Pen } from './pen.ts';
import { grey } from './random.ts';

const SIDE = 8 * UNIT;

const FAMILIAR_COLOURS = [
  ['#f0d9b5', '#b58863'],
  ['#ebecd0', '#739552'],
  ['#eeeed2', '#769656'],
  ['#ffce9e', '#d18b47'],
  ['#dee3e6', '#8ca2ad'],
  ['#ffffff', '#c8c8c8'],
];

function traceDarkSquares({ context }: Pen, inset = 0): void {
  context.beginPath();
  for (let square = 0; square < 64; square++) {
    if (!isDarkSquare(square)) continue;
    context.rect((square & 7) * UNIT + inset, (square >> 3) * UNIT + inset, UNIT - 2 * inset, UNIT - 2 * inset);
  }
}

function drawGridLines({ context, random }: Pen, colour: string): void {
  const width = random.between(1, 4);
  context.fillStyle = colour;
  for (let line = 0; line <= SIDE; line += UNIT) {
    context.fillRect(line - width / 2, 0, width, SIDE);
    context.fillRect(0, line - width / 2, SIDE, width);
  }
}

export function drawFlatSquares(pen: Pen, light: string, dark: string): void {
  pen.context.fillStyle = light;
  pen.context.fillRect(0, 0, SIDE, SIDE);
  pen.context.fillStyle = dark;
  for (let square = 0; square < 64; square++) {
    if (isDarkSquare(square)) pen.context.fillRect((square & 7) * UNIT, (square >> 3) * UNIT, UNIT, UNIT);
  }
}

/** `midTones` keeps clear of white and black, for pieces that have no outline. */
export function drawScreenSquares(pen: Pen, midTones: boolean): void {
  const { context, random, art } = pen;
  if (midTones) return drawFlatSquares(pen, random.colour(52, 68), random.colour(32, 46));
  if (random.chance(0.55)) {
    context.drawImage(random.weighted(art.boards.filter((board) => !isBookArt(board))).image, 0, 0, SIDE, SIDE);
    return;
  }
  const lightness = random.between(50, 100);
  const [light, dark] = random.chance(0.4)
    ? random.pick(FAMILIAR_COLOURS)
    : [random.colour(lightness, lightness), random.colour(Math.max(18, lightness - 55), lightness - 12)];
  drawFlatSquares(pen, light, dark);
  if (random.chance(0.2)) {
    context.globalAlpha = random.between(0.05, 0.25);
    drawBackground(pen, 0, 0, SIDE, SIDE);
    context.globalAlpha = 1;
  }
  if (random.chance(0.2)) drawGridLines(pen, random.colour(0, 60));
}

/** One dark square's lines, or dots where they are dashed, to be repeated. */
function drawHatching(pen: Pen): void {
  const { context, random } = pen;
  const period = random.between(5, 17);
  const dotted = random.chance(0.25);
  const slant = random.chance(0.85) ? -Math.PI / 4 + random.around(0.15) : random.between(0, Math.PI);
  const angles = !dotted && random.chance(0.12) ? [slant, slant + Math.PI / 2] : [slant];
  const inset = random.chance(0.3) ? random.between(0, 4) : 0;
  const thickness = (period * (dotted ? random.between(0.3, 0.6) : 0.1 + 0.48 * random.next() ** 1.4)) / angles.length;
  context.save();
  traceDarkSquares(pen, inset);
  context.clip();
  context.fillStyle = 'black';
  for (const angle of angles) {
    context.save();
    context.translate(SIDE / 2, SIDE / 2);
    context.rotate(angle);
    for (let offset = -SIDE * 0.71; offset < SIDE * 0.71; offset += period) {
      const reach = SIDE * 0.71;
      context.fillRect(-reach, offset + random.around(0.7), 2 * reach, thickness * (1 + random.around(0.25)));
    }
    if (dotted) {
      context.fillStyle = 'white';
      for (let offset = -SIDE * 0.71; offset < SIDE * 0.71; offset += period) {
        context.fillRect(offset, -SIDE * 0.71, period - thickness, SIDE * 1.42);
      }
    }
    context.restore();
  }
  context.restore();
}

/** Black on white; wear adds the paper. */
export function drawPrintSquares(pen: Pen, flat: boolean): void {
  const { context, random, art } = pen;
  const bookBoards = art.boards.filter(isBookArt);
  drawFlatSquares(pen, 'white', flat ? grey(random.between(100, 228)) : 'white');
  if (!flat && random.chance(0.35) && bookBoards.length > 0)
    context.drawImage(random.pick(bookBoards).image, 0, 0, SIDE, SIDE);
  else if (!flat) drawHatching(pen);
  if (random.chance(0.15)) drawGridLines(pen, 'black');
}

export function drawFrame({ context, random }: Pen, colour: string): void {
  context.strokeStyle = colour;
  let gap = random.chance(0.6) ? 0 : random.between(0, 7);
  for (let lines = random.chance(0.3) ? 2 : 1; lines > 0; lines--) {
    context.lineWidth = random.between(1.5, 8);
    const out = gap + context.lineWidth / 2;
    context.strokeRect(-out, -out, SIDE + 2 * out, SIDE + 2 * out);
    gap += context.lineWidth + random.between(2, 6);
  }
}

export function tintSquare(pen: Pen, square: number, colour: string): void {
  atSquare(pen, square, () => {
    pen.context.fillStyle = colour;
    pen.context.fillRect(-UNIT / 2, -UNIT / 2, UNIT, UNIT);
  });
}
