import { type Move, colourName, colourOf, indexOfSquare, opposite } from '../position/board.ts';
import type { Position } from '../position/fen.ts';
import { findProblems } from '../position/legality.ts';
import { chessComLink, lichessLink } from '../position/links.ts';
import { makePgn } from '../position/pgn.ts';
import { renderBoard } from '../render/render-board.ts';
import type { Content, KeptBoard } from '../store/records.ts';
import { type PLAIN_VERBS, makeAction } from './actions.ts';
import { type Standing, findStanding, positionOf } from './boards.ts';
import { type Button, type Line, type Reply, shorten } from './reply.ts';

export const BOARD_FILE_NAME = 'fenlens-board.png';

// With these, the longest reply fits Telegram's 1,024-character caption.
const MAX_LISTED_DOUBTS = 8;
const MAX_PROBLEMS_LENGTH = 220;
const MAX_NOTES_LENGTH = 300;

const LIST = new Intl.ListFormat('en-GB');

export async function makeAnswerReply(id: string, content: Content, hintsAreOn: boolean): Promise<Reply> {
  const board = content.boards[content.shown];
  const position = positionOf(board);
  const standing = findStanding(position);
  const lastMove = findFittingLastMove(board, position);
  const bytes = await renderBoard(board.fen, { bottom: board.bottom, uncertain: board.uncertain, lastMove });
  const remarks = [
    describeStanding(position, standing),
    describeOverruling(board, position),
    describeDoubts(board),
    shorten(content.notes.join(' '), MAX_NOTES_LENGTH),
  ];
  return {
    lines: [
      makeHeadline(content, position, lastMove),
      [{ code: board.fen }],
      ...remarks.filter(Boolean).map((remark) => [remark]),
    ],
    buttons: makeButtons(id, content, standing, hintsAreOn),
    file: { kind: 'picture', name: BOARD_FILE_NAME, bytes, description: 'The chess position, redrawn' },
    spoiler: content.spoiler,
  };
}

export function makePgnReply({ boards }: Content): Reply {
  const pgn = makePgn(boards.map((board, index) => ({ position: positionOf(board), title: `Board ${index + 1}` })));
  const description = 'Every board of this answer, with its corrections.';
  return {
    lines: [[description]],
    file: { kind: 'document', name: 'boards.pgn', bytes: Buffer.from(pgn), description },
  };
}

/** Knows our headline in a forward that hides its sender. */
export function looksLikeAnswer(text: string): boolean {
  return /(White|Black) to move[^\n]{0,20} · (probably |taken as )?seen from (White|Black)'s side/.test(text);
}

function makeHeadline({ boards, shown }: Content, { turn }: Position, lastMove: Move | null): Line {
  const { bottom, bottomBasis, turnBasis } = boards[shown];
  const hedge = bottomBasis === 'position' ? 'probably ' : bottomBasis === 'convention' ? 'taken as ' : '';
  return [
    boards.length > 1 ? `Board ${shown + 1} of ${boards.length} · ` : '',
    { bold: `${colourName(turn)} to move` },
    turnBasis === 'guess' ? ' (a guess)' : '',
    ` · ${hedge}seen from ${colourName(bottom)}'s side`,
    lastMove ? ` · last move ${lastMove.from}–${lastMove.to}` : '',
  ];
}

/** A correction can contradict the highlighted move. It returns if the correction is undone. */
function findFittingLastMove({ lastMove }: KeptBoard, { board, turn }: Position): Move | null {
  const moved = lastMove && board[indexOfSquare(lastMove.to)];
  return moved && colourOf(moved) === turn ? null : lastMove;
}

function describeStanding(position: Position, standing: Standing): string {
  if (standing === 'checkmate') return `Checkmate: ${colourName(opposite(position.turn))} has won.`;
  if (standing === 'stalemate') return 'Stalemate: the game is drawn.';
  if (standing === 'playable') return '';
  return `Not a legal position. ${shorten(findProblems(position).join(' '), MAX_PROBLEMS_LENGTH)}`;
}

function describeOverruling({ overruled, bottom }: KeptBoard, { turn }: Position): string {
  if (!overruled) return '';
  const [shown, fact] = overruled === 'bottom' ? [bottom, 'at the bottom'] : [turn, 'to move'];
  return `You said ${colourName(opposite(shown))}, but the picture shows ${colourName(shown)} ${fact}.`;
}

function describeDoubts({ uncertain }: KeptBoard): string {
  if (uncertain.length === 0) return '';
  const squares =
    uncertain.length > MAX_LISTED_DOUBTS ? `the ${uncertain.length} marked squares` : LIST.format(uncertain);
  return `Please check ${squares}: I am not sure of ${uncertain.length === 1 ? 'it' : 'them'}.`;
}

function makeButtons(answer: string, { boards, shown }: Content, standing: Standing, hintsAreOn: boolean): Button[][] {
  const { fen, bottom } = boards[shown];
  const position = positionOf(boards[shown]);
  const target = { answer, board: shown };
  const plain = (label: string, verb: (typeof PLAIN_VERBS)[number], board = shown): Button => ({
    kind: 'action',
    label,
    data: makeAction({ verb, answer, board }),
  });
  return [
    [
      { kind: 'action', label: 'Rotate', data: makeAction({ verb: 'bottom', ...target, colour: opposite(bottom) }) },
      {
        kind: 'action',
        label: 'Switch turn',
        data: makeAction({ verb: 'turn', ...target, colour: opposite(position.turn) }),
      },
      plain('Fix', 'fix'),
      ...(hintsAreOn && standing === 'playable' ? [plain('Hint', 'hint')] : []),
      plain('Delete', 'delete'),
    ],
    [
      {
        kind: 'link',
        label: standing === 'illegal' ? 'Lichess editor' : 'Lichess',
        url: lichessLink(position, bottom),
      },
      { kind: 'link', label: 'Chess.com', url: chessComLink(position, bottom) },
      { kind: 'copy', label: 'Copy FEN', text: fen, data: makeAction({ verb: 'fen', ...target }) },
      ...(boards.length > 1 ? [plain('PGN', 'pgn'), plain('Next ›', 'show', (shown + 1) % boards.length)] : []),
    ],
  ];
}
