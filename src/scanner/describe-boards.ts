import { colourOf, opposite, squareAt, type Board, type Colour, type Square } from '../position/board.ts';
import { homeCastling, makeFen, makePlacement, STARTING_PLACEMENT, type Position } from '../position/fen.ts';
import { findProblems, isInCheck } from '../position/legality.ts';
import { lichessLink } from '../position/links.ts';
import type { SeenMove } from '../vision/clues/last-move.ts';
import { whiteBelowOdds } from '../vision/clues/way-up-prior.ts';
import type { SeenBoard, Sighting } from '../vision/read-boards.ts';
import type { BottomBasis, ScanHints, ScannedBoard, TurnBasis } from './types.ts';

interface Finding<Basis> {
  colour: Colour;
  basis: Basis;
  /** Whether the picture shows it plainly enough to outweigh half of a `side` hint. */
  clear: boolean;
}

/** Log odds for White's view before the position is looked at. */
const WHITE_VIEW_IN_PRINT = 9;
const WHITE_VIEW_ON_SCREEN = 0.6;
const CLEAR_ODDS = 7;

function fromWhite(board: Board, bottom: Colour): Board {
  return bottom === 'white' ? board : board.toReversed();
}

function findBottom({ board, coordinates, lastMove, print }: SeenBoard): Finding<BottomBasis> {
  if (coordinates) return { colour: coordinates, basis: 'coordinates', clear: true };
  const odds = whiteBelowOdds(board);
  const moved = lastMove && board[lastMove.to];
  if (lastMove && moved?.toLowerCase() === 'p') {
    const colour = lastMove.to < lastMove.from ? colourOf(moved) : opposite(colourOf(moved));
    // Marks that a person made can look like a pawn's move; a whole army facing the other way outweighs them.
    if ((colour === 'white' ? odds : -odds) > -2 * CLEAR_ODDS) return { colour, basis: 'last-move', clear: true };
  }
  const total = odds + (print ? WHITE_VIEW_IN_PRINT : WHITE_VIEW_ON_SCREEN);
  const basis = total > 0 && odds < 2 ? 'convention' : 'position';
  return { colour: total > 0 ? 'white' : 'black', basis, clear: (print && total > 0) || Math.abs(total) > CLEAR_ODDS };
}

function findTurn(seen: SeenBoard, bottom: Colour, caption: Colour | undefined, alone: boolean): Finding<TurnBasis> {
  const board = fromWhite(seen.board, bottom);
  const checked = (['white', 'black'] as const).filter((colour) => isInCheck(board, colour));
  const sources: [TurnBasis, Colour | null | undefined][] = [
    ['caption', alone ? caption : null],
    ['check', checked.length === 1 ? checked[0] : null],
    ['last-move', seen.lastMove && opposite(seen.lastMove.mover)],
    ['printed', seen.printedTurn],
    ['caption', caption],
    ['start', makePlacement(board) === STARTING_PLACEMENT ? 'white' : null],
  ];
  for (const [basis, colour] of sources) if (colour) return { colour, basis, clear: true };
  return { colour: bottom, basis: 'guess', clear: false };
}

type Decision = Pick<ScannedBoard, 'bottom' | 'bottomBasis' | 'turn' | 'turnBasis' | 'overruled'>;

/** The picture may win one half of `side`, and only while the other half stands. */
function decide(seen: SeenBoard, hints: ScanHints, alone: boolean): Decision {
  const { side } = hints;
  const contradicts = (finding: Finding<unknown>): boolean => finding.clear && finding.colour !== side;
  const given = (colour: Colour): Finding<'given'> => ({ colour, basis: 'given', clear: true });
  let overruled: Decision['overruled'] = null;

  let bottom = hints.bottom ? given(hints.bottom) : findBottom(seen);
  if (side && !hints.bottom) {
    if (contradicts(bottom) && (hints.turn ?? side) === side) overruled = 'bottom';
    else bottom = given(side);
  }
  let turn = hints.turn ? given(hints.turn) : findTurn(seen, bottom.colour, hints.captionTurn, alone);
  if (side && !hints.turn) {
    if (contradicts(turn) && bottom.colour === side) overruled = 'turn';
    else turn = given(side);
  }
  return { bottom: bottom.colour, bottomBasis: bottom.basis, turn: turn.colour, turnBasis: turn.basis, overruled };
}

/** The square that a pawn's double step passed, if an enemy pawn stands beside it. */
function passedSquare(board: Board, { from, to }: SeenMove): number | null {
  const pawn = board[to];
  if (pawn?.toLowerCase() !== 'p' || Math.abs(to - from) !== 16) return null;
  const beside = [to - 1, to + 1].filter((square) => square >> 3 === to >> 3);
  return beside.some((square) => board[square] === (pawn === 'P' ? 'p' : 'P')) ? (from + to) / 2 : null;
}

function describeBoard(seen: SeenBoard, hints: ScanHints, scale: number, alone: boolean): ScannedBoard {
  const decision = decide(seen, hints, alone);
  const { bottom, turn } = decision;
  const name = (square: number): Square => squareAt(bottom === 'white' ? square : 63 - square);
  const board = fromWhite(seen.board, bottom);
  const move = seen.lastMove?.mover === turn ? null : seen.lastMove;
  const passed = move && passedSquare(seen.board, move);
  const enPassant = passed && name(passed)[1] === (turn === 'white' ? '6' : '3') ? name(passed) : null;
  const position: Position = { board, turn, castling: homeCastling(board), enPassant };
  return {
    fen: makeFen(position),
    ...decision,
    lastMove: move && { from: name(move.from), to: name(move.to) },
    uncertain: seen.uncertain.map(name).sort(),
    problems: findProblems(position),
    corners: seen.outline.map((corner) =>
      corner.map((at) => Math.round(at * scale * 10) / 10),
    ) as ScannedBoard['corners'],
    lichess: lichessLink(position, bottom),
  };
}

/** Turns what was seen into positions. `scale` is picture pixels per raster pixel. */
export function describeBoards(
  { boards, omitted }: Sighting,
  hints: ScanHints,
  scale: number,
): { boards: ScannedBoard[]; omitted: number } {
  return { boards: boards.map((seen) => describeBoard(seen, hints, scale, boards.length === 1)), omitted };
}
