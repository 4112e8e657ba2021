// What sites and people draw on a board.
import type { Board } from '../../position/board.ts';
import { atSquare, chooseFont, traceCircle, tracePolygon, UNIT, type Pen } from './pen.ts';
import { grey, type Random } from './random.ts';
import { tintSquare } from './squares.ts';

const HIGHLIGHTS = ['rgba(155,199,0,0.41)', 'rgba(255,255,51,0.5)', 'rgba(20,85,30,0.5)', 'rgba(235,97,80,0.8)'];
const INKS = ['21,120,27', '136,32,32', '0,48,136', '230,143,0', '255,170,0', '159,207,63', '255,0,0', '74,74,74'];

function ink(random: Random, faintest: number, strongest: number): string {
  const alpha = random.between(faintest, strongest);
  return random.chance(0.75) ? `rgba(${random.pick(INKS)},${alpha.toFixed(2)})` : random.colour(25, 70, alpha);
}

function some(pen: Pen, chance: number, most: number, draw: (square: number) => void): void {
  if (!pen.random.chance(chance)) return;
  for (let left = 1 + pen.random.below(most); left > 0; left--) {
    const square = pen.random.below(64);
    atSquare(pen, square, () => draw(square));
  }
}

export function drawUnderlays(pen: Pen, board: Board): void {
  const { context, random } = pen;
  for (let left = random.below(7); left > 0; left--) {
    const colour = random.chance(0.6) ? random.pick(HIGHLIGHTS) : random.colour(35, 80, random.between(0.3, 1));
    tintSquare(pen, random.below(64), colour);
  }
  some(pen, 0.4, 4, (square) => {
    if (!board[square]) return;
    const glow = context.createRadialGradient(0, 0, 0, 0, 0, random.between(50, 72));
    glow.addColorStop(0.25, 'rgb(240,0,0)');
    glow.addColorStop(0.9, 'rgba(169,0,0,0)');
    context.fillStyle = glow;
    context.fillRect(-50, -50, UNIT, UNIT);
  });
  const dot = random.pick([grey(0, 0.14), 'rgba(20,85,30,0.5)', ink(random, 0.3, 0.9)]);
  some(pen, 0.3, 12, (square) => {
    context.fillStyle = dot;
    if (!board[square]) traceCircle(pen, 0, 0, random.between(10, 19));
    else {
      traceCircle(pen, 0, 0, random.between(42, 56));
      context.rect(-50, -50, UNIT, UNIT);
    }
    context.fill('evenodd');
  });
  some(pen, 0.2, 4, () => {
    context.strokeStyle = random.colour(10, 100);
    context.lineWidth = random.between(3, 9);
    context.strokeRect(-47, -47, 94, 94);
  });
}

function drawArrow(pen: Pen, square: number): void {
  const { context, random } = pen;
  const across = random.below(8) - (square & 7);
  const down = random.chance(0.5) ? random.pick([0, across, -across]) : random.below(5) - 2;
  const length = Math.hypot(across, down) * UNIT;
  if (length === 0) return;
  const shaft = random.between(2, 15);
  const head = shaft * random.between(2, 2.8) + 3;
  const neck = length - head * 1.5;
  const start = random.pick([0, 0, 35]);
  context.rotate(Math.atan2(down, across));
  context.fillStyle = ink(random, 0.35, shaft > 8 ? 0.82 : 1);
  const side = [[start, shaft], [neck, shaft], [neck, head]]; // prettier-ignore
  tracePolygon(pen, [...side, [length, 0], ...side.map(([x, y]) => [x, -y]).reverse()]);
  context.fill();
}

function drawBadge(pen: Pen): void {
  const { context, random } = pen;
  const radius = random.between(14, 23);
  context.translate(random.between(30, 50) * (random.chance(0.85) ? 1 : -1), -random.between(30, 50));
  context.fillStyle = random.colour(35, 65);
  traceCircle(pen, 0, 0, radius);
  context.fill();
  context.fillStyle = 'white';
  context.font = `bold ${Math.round(radius * 1.4)}px DejaVuSans`;
  context.fillText(random.pick(['!', '!!', '?', '??', '?!', '★', '✓', '✗', '#', '½', '+3']), 0, 0);
}

/** An analysis program's score for a move, in a disc on the square that it goes to. */
function drawScore(pen: Pen, onPiece: boolean): void {
  const { context, random } = pen;
  const radius = onPiece ? random.between(14, 21) : random.between(15, 30);
  context.fillStyle = random.colour(20, 75, random.between(0.6, 1));
  traceCircle(pen, 0, 0, radius);
  context.fill();
  context.fillStyle = random.pick(['black', 'white']);
  context.font = chooseFont(pen, radius * 0.85);
  context.fillText((random.next() * 99).toFixed(random.below(2)), 0, 0);
}

function drawCursor(pen: Pen): void {
  const { context, random } = pen;
  const size = random.between(1, 2.6);
  context.translate(random.between(-45, 35), random.between(-45, 30));
  context.scale(size, size);
  // prettier-ignore
  tracePolygon(pen, random.chance(0.5)
    ? [[0, 0], [0, 16], [4, 12], [7, 19], [9, 18], [7, 12], [12, 12]]
    : [[4, 0], [7, 0], [7, 6], [15, 8], [15, 14], [13, 19], [5, 19], [0, 11], [1, 9], [4, 11]]);
  const white = random.chance(0.7);
  context.fillStyle = white ? 'white' : 'black';
  context.strokeStyle = white ? 'black' : 'white';
  context.lineWidth = 1;
  context.fill();
  context.stroke();
}

export function drawOverlays(pen: Pen, board: Board, frequency: number): void {
  const { context, random } = pen;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  some(pen, 0.45 * frequency, 5, (square) => drawArrow(pen, square));
  some(pen, 0.3 * frequency, 6, () => {
    context.strokeStyle = ink(random, 0.5, 1);
    context.lineWidth = random.between(4, 9);
    traceCircle(pen, 0, 0, random.between(40, 48));
    context.stroke();
  });
  some(pen, 0.3 * frequency, 5, () => drawBadge(pen));
  some(pen, 0.3 * frequency, 4, () => drawCursor(pen));
  some(pen, 0.2 * frequency, 6, (square) => drawScore(pen, board[square] !== null));
  // Teaching diagrams mark squares with crosses, dots and numbers.
  some(pen, 0.08, 8, (square) => {
    if (board[square]) return;
    context.fillStyle = random.chance(0.6) ? 'black' : ink(random, 0.6, 1);
    context.font = chooseFont(pen, random.between(30, 70));
    context.fillText(random.pick(['×', '×', '•', '*', '+', '1', '2', '3', 'x']), 0, 0);
  });
}
