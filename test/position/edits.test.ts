import { expect, test } from 'vitest';
import { PIECES, colourOf, indexOfSquare, squareAt } from '../../src/position/board.ts';
import { MAX_EDITS_LENGTH, applyEdits, parseEdits } from '../../src/position/edits.ts';
import { homeCastling, makeFen, parseFen } from '../../src/position/fen.ts';
import { fc } from '../support/properties.ts';

const START = 'r3k3/8/8/8/4b3/8/8/4K2R w Kq - 0 1';
const NAMES: Record<string, string> = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' };

function fix(text: string): string | null {
  const edits = parseEdits(text);
  const result = edits && applyEdits(parseFen(START)!, edits);
  return result && ('problem' in result ? result.problem : makeFen(result.position));
}

test.each([
  ['4N3', ['Ne4', 'NE4', 'N e4', 'wNe4', 'white ne4', 'White Knight on e4.', 'e4 is a white knight', 'e4=N', '♘e4']],
  ['4n3', ['ne4', 'bNe4', 'black Ne4', 'knight e4', 'e4 should be a knight', '♞\uFE0Fe4']],
  ['4B3', ['Be4', 'white e4', 'e4 white']],
  ['8', ['e4 empty', 'e4 is empty', 'empty e4', 'remove e4', 'clear e4', '-e4']],
  ['1b2b3', ['bb4', 'bbb4', 'black bishop b4']],
  ['P2q4', ['Pa4, black queen d4, e4 empty', 'Pa4 qd4 -e4', 'a4 white pawn and qd4;\ne4 empty']],
])('the fourth rank becomes %s', (rank, texts) => {
  for (const text of texts) expect(fix(text), text).toBe(START.replace('4b3', rank));
});

test.each([
  ['castling none', 'r3k3/8/8/8/4b3/8/8/4K2R w - - 0 1'],
  ['no castling', 'r3k3/8/8/8/4b3/8/8/4K2R w - - 0 1'],
  ['castling rights: q', 'r3k3/8/8/8/4b3/8/8/4K2R w q - 0 1'],
  ['castling qQ, Ra1', 'r3k3/8/8/8/4b3/8/8/R3K2R w Qq - 0 1'],
  ['h1 empty, Black to move', 'r3k3/8/8/8/4b3/8/8/4K3 b q - 0 1'],
  ['castling k', 'The castling right k needs its king and rook on their home squares.'],
  ['queen d1', 'd1 is empty, so name both colour and piece, as in "white rook d1".'],
])('%s gives %s', (text, expected) => {
  expect(fix(text)).toBe(expected);
});

test.each(['', 'e4', 'Ne9', 'Nxe4', 'Ne4 please', 'Ne4, oops', 'castling', 'e2 e4', 'Ne4,'.repeat(MAX_EDITS_LENGTH)])(
  '%.20s is not understood',
  (text) => expect(parseEdits(text)).toBeNull(),
);

test('any list of squares, in any spelling, ends up on the board and changes nothing else', () => {
  const change = fc.tuple(fc.nat(63).map(squareAt), fc.constantFrom(null, ...PIECES), fc.nat(3));
  fc.assert(
    fc.property(
      fc.array(change, { minLength: 1, maxLength: 20 }),
      fc.constantFrom(', ', ';', '\n', ' and '),
      (changes, gap) => {
        const expected = [...parseFen(START)!.board];
        const words = changes.map(([square, piece, style]) => {
          expected[indexOfSquare(square)] = piece;
          if (!piece) return [`${square} empty`, `empty ${square}`, `-${square}`, `remove ${square}`][style];
          const name = `${colourOf(piece)} ${NAMES[piece.toLowerCase()]}`;
          return [`${piece}${square}`, `${name} ${square}`, `${square} ${name}`, `${square}=${piece}`][style];
        });
        expect(parseFen(fix(words.join(gap))!)?.board).toEqual(expected);
      },
    ),
  );
});

test('any text is refused, or gives a FEN whose castling rights are possible', () => {
  const word = fc.constantFrom(
    ...'e1 h1 a8 K r b w N white black rook empty castling KQkq - , to move ♔ K ſ'.split(' '),
  );
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(word, { maxLength: 6 }).map((words) => words.join(' ')),
  );
  fc.assert(
    fc.property(text, (input) => {
      const edits = parseEdits(input);
      const result = edits && applyEdits(parseFen(START)!, edits);
      if (!result || 'problem' in result) return;
      expect(parseFen(makeFen(result.position))).toEqual(result.position);
      for (const right of result.position.castling) expect(homeCastling(result.position.board)).toContain(right);
    }),
  );
});
