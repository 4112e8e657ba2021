import { type Colour, type Piece, type Square, colourOf, indexOfSquare } from './board.ts';
import { type Position, homeCastling } from './fen.ts';
import { withPiece, withTurn } from './transform.ts';

/** One correction. A piece's missing colour or role is taken from what stands on the square. */
export type Edit =
  | { kind: 'piece'; square: Square; colour?: Colour; role?: Role }
  | { kind: 'empty'; square: Square }
  | { kind: 'turn'; turn: Colour }
  | { kind: 'castling'; rights: string };

type Role = 'k' | 'q' | 'r' | 'b' | 'n' | 'p';
type Parts = Partial<Record<string, string>>;

export const MAX_EDITS_LENGTH = 1000;

const ROLES: Record<string, Role> = { king: 'k', queen: 'q', rook: 'r', bishop: 'b', knight: 'n', pawn: 'p' };
const FIGURINES = '♔♕♖♗♘♙♚♛♜♝♞♟';
const FILLER = /\b(?:and|an?|the|is|on|at|should be|rights)\b|[=:.!]|\uFE0F/gi;

const SQUARE = '(?<square>[a-h][1-8])';
const COLOUR = '(?<colour>white|black)';
const PIECE = `(?:${COLOUR} |(?<initial>[wb]))?(?:(?<name>${Object.keys(ROLES).join('|')})|(?<letter>[kqrbnp]))`;

const FORMS: [form: string, make: (parts: Parts) => Edit][] = [
  ['no castling|castling (?:none|-|(?<rights>[kq]{1,4}))', ({ rights = '' }) => ({ kind: 'castling', rights })],
  [`${COLOUR} to (?:move|play)`, ({ colour }) => ({ kind: 'turn', turn: colour!.toLowerCase() as Colour })],
  [`(?:empty |clear |remove |-)${SQUARE}`, makeEmptyEdit],
  [`${SQUARE} (?:empty|clear)`, makeEmptyEdit],
  [`${PIECE} ?${SQUARE}`, makePieceEdit],
  [`${SQUARE} ${PIECE}`, makePieceEdit],
  [`${COLOUR} ${SQUARE}`, makePieceEdit],
  [`${SQUARE} ${COLOUR}`, makePieceEdit],
];
const RULES = FORMS.map(([form, make]) => ({ pattern: new RegExp(`^(?:${form})(?: |$)`, 'i'), make }));

/** Reads corrections such as `Ne4, black queen d1, e5 empty, castling Kq`. Null unless all of it is understood. */
export function parseEdits(text: string): Edit[] | null {
  if (text.length > MAX_EDITS_LENGTH) return null;
  const lettered = text.replace(/[♔-♟]/g, (figurine) => 'KQRBNPkqrbnp'[FIGURINES.indexOf(figurine)]);
  const edits: Edit[] = [];
  for (const clause of lettered.split(/[,;\n]/)) {
    let rest = clause.replace(FILLER, ' ').replace(/\s+/g, ' ').trim();
    while (rest) {
      const rule = RULES.find(({ pattern }) => pattern.test(rest));
      if (!rule) return null;
      const match = rule.pattern.exec(rest)!;
      edits.push(rule.make(match.groups ?? {}));
      rest = rest.slice(match[0].length);
    }
  }
  return edits.length > 0 ? edits : null;
}

/** Applies all of the edits, or says why not. The result may be illegal: a correction can take several steps. */
export function applyEdits(start: Position, edits: readonly Edit[]): { position: Position } | { problem: string } {
  let position = start;
  let rights: string | undefined;
  for (const edit of edits) {
    if (edit.kind === 'castling') rights = edit.rights;
    else if (edit.kind === 'turn') position = withTurn(position, edit.turn);
    else if (edit.kind === 'empty') position = withPiece(position, edit.square, null);
    else {
      const standing = position.board[indexOfSquare(edit.square)];
      const colour = edit.colour ?? (standing && colourOf(standing));
      const role = edit.role ?? standing?.toLowerCase();
      if (!colour || !role) {
        return {
          problem: `${edit.square} is empty, so name both colour and piece, as in "white rook ${edit.square}".`,
        };
      }
      position = withPiece(position, edit.square, (colour === 'white' ? role.toUpperCase() : role) as Piece);
    }
  }
  // Castling comes last, so that it may be written before the rook that it needs.
  return rights === undefined ? { position } : withCastling(position, rights);
}

function withCastling(position: Position, rights: string): { position: Position } | { problem: string } {
  const possible = homeCastling(position.board);
  const impossible = [...rights].find((right) => !possible.includes(right));
  if (impossible) return { problem: `The castling right ${impossible} needs its king and rook on their home squares.` };
  return { position: { ...position, castling: [...possible].filter((right) => rights.includes(right)).join('') } };
}

function makeEmptyEdit({ square }: Parts): Edit {
  return { kind: 'empty', square: square!.toLowerCase() as Square };
}

function makePieceEdit({ square, colour, initial, name, letter }: Parts): Edit {
  const stated = (colour ?? initial)?.[0].toLowerCase();
  return {
    kind: 'piece',
    square: square!.toLowerCase() as Square,
    colour: stated ? (stated === 'w' ? 'white' : 'black') : letter ? colourOf(letter as Piece) : undefined,
    role: name ? ROLES[name.toLowerCase()] : (letter?.toLowerCase() as Role | undefined),
  };
}
