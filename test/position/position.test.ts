import { Chess, validateFen } from 'chess.js';
import { describe, expect, it } from 'vitest';
import { PIECES, squareAt } from '../../src/position/board.ts';
import { STARTING_PLACEMENT, homeCastling, makeFen, parseFen } from '../../src/position/fen.ts';
import { findProblems } from '../../src/position/legality.ts';
import { chessComLink, lichessLink } from '../../src/position/links.ts';
import { makePgn } from '../../src/position/pgn.ts';
import { rotatePosition, withPiece, withTurn } from '../../src/position/transform.ts';
import { fc } from '../support/properties.ts';

const START = `${STARTING_PLACEMENT} w KQkq - 0 1`;
const AFTER_E4 = 'rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1';
const position = (fen: string) => parseFen(fen)!;

const anyPiece = fc.option(fc.constantFrom(...PIECES), { freq: 2 });
const anyPosition = fc
  .tuple(fc.array(anyPiece, { minLength: 64, maxLength: 64 }), fc.constantFrom('white' as const, 'black' as const))
  .map(([board, turn]) => ({ board, turn, castling: homeCastling(board), enPassant: null }));
const playedFen = fc.array(fc.nat(), { maxLength: 80, size: 'max' }).map((choices) => {
  const game = new Chess();
  for (const choice of choices) {
    const moves = game.moves();
    if (moves.length > 0) game.move(moves[choice % moves.length]);
  }
  return game.fen({ forceEnpassantSquare: true });
});

describe('FEN', () => {
  it('survives a round trip, legal or not', () => {
    fc.assert(fc.property(anyPosition, (original) => void expect(parseFen(makeFen(original))).toEqual(original)));
  });

  it('is either refused or understood after any damage', () => {
    const damage = fc.string({ unit: fc.constantFrom(...'kKpP0189/ -_wbe3\nſ\u212a'), maxLength: 3 });
    fc.assert(
      fc.property(fc.nat(AFTER_E4.length), fc.nat(3), damage, (at, cut, insert) => {
        const parsed = parseFen(AFTER_E4.slice(0, at) + insert + AFTER_E4.slice(at + cut));
        if (!parsed) return;
        expect(parsed.board).toHaveLength(64);
        expect(parsed.board.every((piece) => piece === null || PIECES.includes(piece))).toBe(true);
        expect(parseFen(makeFen(parsed))).toEqual(parsed);
      }),
    );
  });

  it('takes a bare placement, and underscores', () => {
    expect(makeFen(position(STARTING_PLACEMENT))).toBe(`${STARTING_PLACEMENT} w - - 0 1`);
    expect(makeFen(position(AFTER_E4.replaceAll(' ', '_')))).toBe(AFTER_E4);
  });

  it.each(['', '8/8/8', '9/8/8/8/8/8/8/8', '7/8/8/8/8/8/8/8', `${STARTING_PLACEMENT} x`, `${START}\ngo infinite`])(
    'refuses %j',
    (text) => expect(parseFen(text)).toBeNull(),
  );
});

describe('legality', () => {
  it('accepts every position of a real game', () => {
    fc.assert(fc.property(playedFen, (fen) => void expect(findProblems(position(fen))).toEqual([])));
  });

  it('accepts nothing that chess.js refuses', () => {
    const edits = fc.array(fc.tuple(fc.nat(63), anyPiece), { maxLength: 4 });
    fc.assert(
      fc.property(edits, (changes) => {
        const edited = changes.reduce(
          (now, [index, piece]) => withPiece(now, squareAt(index), piece),
          position(AFTER_E4),
        );
        expect(findProblems(edited).join()).not.toMatch(/Castling|passed/);
        if (findProblems(edited).length === 0) expect(validateFen(makeFen(edited))).toEqual({ ok: true });
      }),
    );
  });

  it.each([
    ['8/8/8/8/8/8/8/4K3 w', 'Black has no king.'],
    ['4k3/8/8/8/8/8/8/K3K3 w', 'White has 2 kings.'],
    ['8/8/8/8/8/8/4k3/4K3 w', 'The kings stand next to each other.'],
    ['4k3/8/8/8/8/8/4R3/4K3 w', "Black is in check, but it is White's move."],
    ['4k3/8/8/8/8/P7/PPPPPPPP/4K3 w', 'White has 9 pawns.'],
    ['4k3/8/8/8/8/8/PPPPPPPP/B1B1K3 w', 'White has more promoted pieces than missing pawns.'],
    ['4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w', 'White has 17 pieces.'],
    ['P3k3/8/8/8/8/8/8/4K3 w', 'A pawn cannot stand on a8.'],
    ['4k3/8/3N1N2/8/8/8/8/4K3 b', 'No move could give the 2 checks that Black is in.'],
    ['4k3/8/3N4/7B/8/8/4R3/4K3 b', 'No move could give the 3 checks that Black is in.'],
    ['4k3/8/8/8/8/8/8/4K3 w K', 'Castling needs the king and the rook on their home squares.'],
    ['4k3/8/8/8/8/8/8/4K3 w - e6', 'No pawn has just passed e6.'],
  ])('explains %s', (fen, problem) => expect(findProblems(position(fen))).toEqual([problem]));
});

describe('changes', () => {
  it('rotates a1 to h8, and works castling out afresh', () => {
    const upsideDown = position('RNBKQBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbkqbnr w');
    expect(makeFen(rotatePosition(upsideDown))).toBe(START);
  });

  it('drops en passant with the turn or the pawn', () => {
    expect(withTurn(position(AFTER_E4), 'white').enPassant).toBeNull();
    expect(withPiece(position(AFTER_E4), 'e4', null).enPassant).toBeNull();
    expect(withPiece(position(AFTER_E4), 'a2', null).enPassant).toBe('e3');
  });

  it('grants castling that a fix makes possible, and no other', () => {
    expect(withPiece(position(START), 'h1', null).castling).toBe('Qkq');
    expect(withPiece(position('r3k3/8/8/8/8/8/8/4K3 w -'), 'h1', 'R').castling).toBe('K');
  });
});

describe('links', () => {
  it('open a legal position in analysis and an illegal one in the editor', () => {
    expect(lichessLink(position(START), 'black')).toBe(
      `https://lichess.org/analysis/${STARTING_PLACEMENT}_w_KQkq_-_0_1?color=black`,
    );
    expect(lichessLink(position('8/8/8/8/8/8/8/4K3'), 'white')).toMatch('https://lichess.org/editor/8/');
    const query = new URL(chessComLink(position(START), 'black')).searchParams;
    expect(Object.fromEntries(query)).toEqual({ fen: START, flip: 'true' });
  });
});

describe('PGN', () => {
  it('keeps any title inside its tag', () => {
    const title = fc.string({ unit: fc.constantFrom(...'a"\\[]\n\r{};% 棋'), maxLength: 300 });
    fc.assert(
      fc.property(title, (text) => {
        const pgn = makePgn([{ position: position('4k3/8/8/8/8/8/4P3/4K3 b'), title: text }]);
        expect(pgn).toMatch(/^\[Event "([^"\\\n\r]|\\\\)+"\]\n\[Site /);
        const game = new Chess();
        game.loadPgn(pgn);
        expect(game.fen()).toBe('4k3/8/8/8/8/8/4P3/4K3 b - - 0 1');
      }),
    );
  });
});
