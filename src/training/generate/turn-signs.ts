// What books and sites print near a diagram: signs of whose move it is, and things that only look like them.
import { opposite, type Colour } from '../../position/board.ts';
import { chooseFont, gibberish, traceCircle, tracePolygon, type Pen } from './pen.ts';
import type { Random } from './random.ts';

const NAMES = { white: 'White', black: 'Black' };
const ENDINGS = [
  ' to move', ' to move.', ' to play', ' to play.', ' to Move', ' to Play', ' to play and win', ' to move and draw',
  ' moves', ' plays and wins', ' mates in 2', ' to mate in three', ' wins', "'s move", ' on move', "'s turn",
]; // prettier-ignore
const TRANSLATIONS = {
  white: [
    'Ход белых',
    'Белые начинают',
    'Weiß am Zug',
    'Weiß zieht',
    'Juegan blancas',
    'Blancas juegan',
    'Brancas jogam',
    '(W)',
  ],
  black: [
    'Ход чёрных',
    'Ход черных',
    'Чёрные начинают',
    'Schwarz am Zug',
    'Juegan negras',
    'Negras juegan',
    'Pretas jogam',
    '(B)',
  ],
};
const DECOY_ENDINGS = [
  '',
  '',
  '',
  '.',
  ':',
  ' has a',
  ' is better',
  ' resigns',
  ' played',
  ' (9)',
  ' 1500',
  ' knight',
  ' pawn',
];
const DECOYS = [
  'Diagram 12',
  'Position after',
  'While the',
  'Back to',
  'Blank',
  'Write to',
  'Blitz',
  'Block',
  'What to',
  'Ход',
  'Mate in 2',
];

const PROSE =
  'the this with which where while back but be brilliant blunder best to too move play of in is a wins game chess board'.split(
    ' ',
  );

function inSomeCase(random: Random, text: string): string {
  return random.chance(0.12) ? text.toUpperCase() : text;
}

export function turnPhrase(random: Random, turn: Colour): string {
  return inSomeCase(random, random.chance(0.8) ? NAMES[turn] + random.pick(ENDINGS) : random.pick(TRANSLATIONS[turn]));
}

export function decoyPhrase(random: Random): string {
  const colour = random.pick(['white', 'black'] as const);
  const text = random.pick([
    NAMES[colour] + random.pick(DECOY_ENDINGS),
    NAMES[colour] + random.pick([...DECOY_ENDINGS, ` - ${NAMES[opposite(colour)]}`]),
    random.pick(DECOYS),
    random.pick([...'ABCDEFGHKLMNOPRSTVW']) + gibberish(random, 1 + random.below(4)),
    gibberish(random, 1 + random.below(6)),
    Array.from({ length: 4 }, () => random.pick(PROSE))
      .join(' ')
      .replace(/^./, (first) => first.toUpperCase()),
  ]);
  return inSomeCase(random, text);
}

/** Hollow for White and filled for Black, except that some publishers point a hollow triangle down for Black. */
export function drawMarker(pen: Pen, turn: Colour, left: number, top: number, size: number, ink: string): void {
  const { context, random } = pen;
  const shape = random.pick(['box', 'disc', 'triangle', 'triangle']);
  const [base, tip] = turn === 'white' ? [top + size, top] : [top, top + size];
  const width = size * random.between(0.9, 1.2);
  if (shape === 'disc') traceCircle(pen, left + size / 2, top + size / 2, size / 2);
  else if (shape === 'box') tracePolygon(pen, [[left, top], [left + size, top], [left + size, top + size], [left, top + size]]);
  else tracePolygon(pen, [[left, base], [left + width, base], [left + width / 2, tip]]); // prettier-ignore
  context.fillStyle = context.strokeStyle = ink;
  context.lineWidth = size * random.between(0.025, 0.11);
  if (turn === 'black' && (shape !== 'triangle' || random.chance(0.65))) context.fill();
  context.stroke();
}

/** A rank or file label, a star, or a problem's number in a ring or a box. */
export function drawDecoyMark(pen: Pen, left: number, top: number, size: number): void {
  const { context, random } = pen;
  context.textAlign = 'left';
  context.font = chooseFont(pen, size * 1.4);
  if (random.chance(0.75))
    return context.fillText(random.pick([...'1234567888860abcdefghACDEGH#*?']), left, top + size);
  context.font = `${Math.round(size * 0.75)}px DejaVuSans`;
  if (random.chance(0.3))
    return context.fillText(random.pick(['★', '★★', '▶', '◀', '☰', '✓', '♔', '♞']), left, top + size);
  context.strokeStyle = context.fillStyle;
  context.lineWidth = size * 0.05;
  if (random.chance(0.5)) context.strokeRect(left, top, size, size);
  else {
    traceCircle(pen, left + size / 2, top + size / 2, size / 2);
    context.stroke();
  }
  context.fillText(String(random.below(10)), left + size * 0.26, top + size * 0.78);
}
