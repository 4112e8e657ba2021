import { expect, test } from 'vitest';
import { findSide, findTurn } from '../../src/chat/captions.ts';
import { fc } from '../support/properties.ts';

const PHRASES = [
  ['White to move', 'Black to move'],
  ['white to play and win', 'BLACK TO PLAY AND DRAW'],
  ["White's turn", 'Black’s move'],
  ['White mates in 3', '**Black** to mate in two'],
  ['White-to-move', 'Best move for black?'],
  ['Ход белых', 'ход чёрных'],
  ['Белые начинают и выигрывают', 'Ходят черные'],
  ['Juegan blancas', 'Las negras juegan y ganan'],
  ['Mueven las blancas', 'Turno de las negras'],
  ['Brancas jogam e ganham', 'Jogam as pretas'],
  ['Vez das brancas', 'Pretas dão mate em 2'],
  ['Weiß am Zug', 'Schwarz ist am Zug'],
  ['WEISS zieht und gewinnt', 'Schwarz zieht.'],
  ['Trait aux Blancs', 'Les Noirs jouent et gagnent'],
  ['Blancs au trait', 'Aux noirs de jouer'],
];

test.each(PHRASES)('"%s" and "%s" give the turn, and no side', (white, black) => {
  expect([findTurn(white), findTurn(black)]).toEqual(['white', 'black']);
  expect([findSide(white), findSide(black)]).toEqual([undefined, undefined]);
});

test.each([
  'I played black',
  'White to move in the first, Black to move in the second',
  "Black's move was a blunder",
  "White's move Nf3 lost",
  'I was black. To move the knight was wrong',
  'Последний ход чёрных был ошибкой',
  'https://example.com/white-to-move',
  'offwhite to move',
])('"%s" gives no turn', (text) => {
  expect(findTurn(text)).toBeUndefined();
});

test.each([
  ['black', 'black'],
  ['/scan White!', 'white'],
  ["from Black's side, white to move", 'black'],
  ['за чёрных', 'black'],
  ['black or white?', undefined],
  ['blackboard', undefined],
])('"%s" names the side %s', (text, side) => {
  expect(findSide(text)).toBe(side);
});

test('a phrase is found among any other sentences, in either Unicode form', () => {
  const noise = fc.string({ unit: 'binary' });
  fc.assert(
    fc.property(
      fc.constantFrom(...PHRASES),
      fc.nat(1),
      noise,
      noise,
      fc.constantFrom('NFC', 'NFD'),
      (pair, index, before, after, form) => {
        expect(findTurn(`${before}\n${pair[index].normalize(form)}\n${after}`)).toBe(index ? 'black' : 'white');
      },
    ),
  );
});

test('text without a colour gives neither turn nor side', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', size: 'large' }), (text) => {
      expect([findTurn(text), findSide(text)]).toEqual([undefined, undefined]);
    }),
  );
});
