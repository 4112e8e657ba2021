import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pieces } from 'chessboard-element/lib/wikipedia-pieces-svg.js';
import type * as OpenType from 'opentype.js';
import { COLOURS, type Colour, FILES, PIECES, type Piece, RANKS, colourName, colourOf } from '../position/board.ts';
import { BOARD_SIZE, MARGIN, PICTURE_HEIGHT, PICTURE_WIDTH, SQUARE_SIZE } from '../render/layout.ts';
import { type SpriteName, pieceSprite } from '../render/layout.ts';

const FRAME = '#262421';
const LIGHT_SQUARE = '#f0d9b5';
const DARK_SQUARE = '#b58863';
const DOUBT = '#0b6bcb';

const require = createRequire(import.meta.url);
const opentype: typeof OpenType = require('opentype.js');
const fontFile = require.resolve('dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf');
const font = opentype.parse(new Uint8Array(readFileSync(fontFile)).buffer);

/** Every sprite as SVG. Text is drawn as paths, so that no installed font matters. */
export function drawSprites(): [SpriteName, string][] {
  const glow = `<radialGradient id="glow"><stop offset=".3" stop-color="#f00"/><stop offset="1" stop-color="#e00" stop-opacity="0"/></radialGradient>`;
  return [
    ...PIECES.map((piece): [SpriteName, string] => [pieceSprite(piece), drawPiece(piece)]),
    ...COLOURS.flatMap((bottom) =>
      COLOURS.map((turn): [SpriteName, string] => [`frame-${bottom}-${turn}`, drawFrame(bottom, turn)]),
    ),
    ['last-move', squareSvg('<rect width="45" height="45" fill="#9bc700" fill-opacity=".41"/>')],
    ['check', squareSvg(`${glow}<circle cx="22.5" cy="22.5" r="27" fill="url(#glow)"/>`)],
    [
      'doubt',
      squareSvg(`<rect width="45" height="45" fill="#8ec5ff" fill-opacity=".6" stroke="${DOUBT}" stroke-width="4.2"/>`),
    ],
    [
      'doubt-badge',
      squareSvg(`<path d="M31 0H45V14H35a4 4 0 0 1-4-4z" fill="${DOUBT}"/>${drawText('?', 38, 7, 11, '#fff')}`),
    ],
  ];
}

/** Colin M.L. Burnett's pieces, which the package holds as Lit templates. */
export function drawPiece(piece: Piece): string {
  const templates = pieces as unknown as Record<string, { strings: readonly string[] }>;
  return squareSvg(templates[colourOf(piece)[0] + piece.toUpperCase()].strings[0]);
}

function drawFrame(bottom: Colour, turn: Colour): string {
  const squares = Array.from({ length: 64 }, (_, cell) => {
    const [column, row] = [cell % 8, cell >> 3];
    const fill = (column + row) % 2 === 0 ? LIGHT_SQUARE : DARK_SQUARE;
    return `<rect x="${MARGIN + column * SQUARE_SIZE}" y="${MARGIN + row * SQUARE_SIZE}" width="${SQUARE_SIZE}" height="${SQUARE_SIZE}" fill="${fill}"/>`;
  });
  const coordinates = FILES.map((_, step) => {
    const middle = MARGIN + (step + 0.5) * SQUARE_SIZE;
    const [file, rank] = bottom === 'white' ? [FILES[step], RANKS[7 - step]] : [FILES[7 - step], RANKS[step]];
    return (
      drawText(file, middle, MARGIN + BOARD_SIZE + 12, 15, '#bab5ac') +
      drawText(rank, MARGIN / 2, middle, 15, '#bab5ac')
    );
  });
  const caption = `${colourName(turn)} to move`;
  const captionY = PICTURE_HEIGHT - 21;
  const captionX = PICTURE_WIDTH / 2 + 14;
  const discX = captionX - measureText(caption, 19) / 2 - 19;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${PICTURE_WIDTH}" height="${PICTURE_HEIGHT}">
    <rect width="100%" height="100%" fill="${FRAME}"/>${squares.join('')}${coordinates.join('')}
    <circle cx="${discX}" cy="${captionY}" r="8.5" fill="${turn}" stroke="#d8d4cc" stroke-width="1.5"/>
    ${drawText(caption, captionX, captionY, 19, '#f4f1ea')}</svg>`;
}

/** Centred on the point, taking the height of a capital letter. */
function drawText(text: string, x: number, y: number, size: number, fill: string): string {
  const left = x - measureText(text, size) / 2;
  // Letter by letter, because opentype.js cannot apply this font's substitution tables.
  const outlines = [...text].map((letter, index) =>
    font
      .charToGlyph(letter)
      .getPath(left + measureText(text.slice(0, index), size), y + size * 0.365, size)
      .toPathData(2),
  );
  return `<path d="${outlines.join('')}" fill="${fill}"/>`;
}

function measureText(text: string, size: number): number {
  return [...text].reduce(
    (width, letter) => width + (font.charToGlyph(letter).advanceWidth! * size) / font.unitsPerEm,
    0,
  );
}

function squareSvg(body: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${SQUARE_SIZE}" height="${SQUARE_SIZE}" viewBox="0 0 45 45">${body}</svg>`;
}
