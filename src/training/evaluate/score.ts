import { squareAt, type Board, type Colour } from '../../position/board.ts';
import { parseFen, parsePlacement } from '../../position/fen.ts';
import type { ScannedBoard } from '../../scanner/types.ts';

export interface LabelledBoard {
  placement: string;
  bottom: Colour;
  turn: 'w' | 'b' | null;
}

/** One line of a folder's `labels.jsonl`. */
export interface Label {
  file: string;
  kind: string;
  boards: LabelledBoard[];
  tags: string[];
  repo?: string;
}

export interface Verdict {
  read: boolean;
  exact: boolean;
  silentlyWrong: boolean;
  needlessDoubt: boolean;
  /** Null unless the board was read and its label has a turn. */
  turn: boolean | null;
  /** What went wrong, for a person. */
  notes: string[];
}

function mistakes(truth: Board, reading: Board): string[] {
  return truth.flatMap((piece, i) =>
    piece === reading[i] ? [] : [`${squareAt(i)} ${piece ?? '-'}>${reading[i] ?? '-'}`],
  );
}

function compare(label: LabelledBoard, found: ScannedBoard): { upright: string[]; best: string[] } {
  const truth = parsePlacement(label.placement) as Board;
  const reading = parseFen(found.fen)?.board as Board;
  const [upright, inverted] = [mistakes(truth, reading), mistakes(truth, reading.toReversed())];
  return { upright, best: inverted.length < upright.length ? inverted : upright };
}

function judge(label: LabelledBoard, found: ScannedBoard | undefined, eitherWayUp: boolean): Verdict {
  if (!found)
    return { read: false, exact: false, silentlyWrong: false, needlessDoubt: false, turn: null, notes: ['not found'] };
  const { upright, best } = compare(label, found);
  const read = best.length === 0;
  const exact = read && (upright.length === 0 || eitherWayUp);
  const doubted = found.uncertain.length + found.problems.length > 0;
  const turn = read && label.turn ? found.turn[0] === label.turn : null;
  const notes = [
    !read &&
      `${doubted ? 'wrong' : 'SILENTLY wrong'} ${best.slice(0, 6).join(', ')}${best.length > 6 ? ` of ${best.length}` : ''}`,
    read && !exact && `upside down (${found.bottomBasis})`,
    read && doubted && `doubt ${found.uncertain.slice(0, 6).join(' ') || 'about legality'}`,
    turn === false && `turn (${found.turnBasis})`,
  ].filter((note) => note !== false);
  return { read, exact, silentlyWrong: !read && !doubted, needlessDoubt: read && doubted, turn, notes };
}

/** Only the first N boards count for N labels, each against the label that it is most like. */
export function judgePicture({ boards, tags }: Label, found: ScannedBoard[]): Verdict[] {
  const pairs = boards
    .flatMap((label) =>
      found.slice(0, boards.length).map((board) => ({ label, board, errors: compare(label, board).best.length })),
    )
    .sort((a, b) => a.errors - b.errors);
  const matches = new Map<LabelledBoard, ScannedBoard>();
  for (const { label, board } of pairs)
    if (!matches.has(label) && ![...matches.values()].includes(board)) matches.set(label, board);
  return boards.map((label) => judge(label, matches.get(label), tags.includes('orientation-assumed')));
}
