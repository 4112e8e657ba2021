import { parseEdits } from '../position/edits.ts';
import type { Content, KeptBoard } from '../store/records.ts';
import { makeAction } from './actions.ts';
import { type Change, type LiveAnswer, changeAnswer, keepAnswer, sendAnswer } from './answers.ts';
import { fixBoard } from './boards.ts';
import type { Context } from './context.ts';
import type { ChatEvent } from './events.ts';
import { type Reply, note } from './reply.ts';
import { FIX_NOT_UNDERSTOOD } from './wording.ts';

export async function mayChange({ actor }: ChatEvent, { owners }: LiveAnswer): Promise<boolean> {
  return owners.includes(actor.id) || actor.moderates('channel');
}

/** Changes the reply in place for its owners and moderators. Anyone else gets the changed board as a private copy. */
export async function correct(
  context: Context,
  event: ChatEvent,
  answer: LiveAnswer,
  messageId: string,
  change: Change,
): Promise<Reply | void> {
  if (await mayChange(event, answer)) return changeAnswer(context, event, { id: answer.id, messageId }, change);

  const content = change(answer.content);
  if ('lines' in content) return content;
  if (event.responder.canWhisper) return sendCopy(context, event, content);

  const draft = keepAnswer(context, event, content);
  const data = makeAction({ verb: 'open', answer: draft.id, board: content.shown });
  return {
    ...note('Only the poster, the person who asked and moderators change that board, so I made you a copy.'),
    buttons: [[{ kind: 'private', label: 'Open my copy', data }]],
  };
}

/** For events whose reply only the actor sees. */
export function sendCopy(context: Context, event: ChatEvent, content: Content): Promise<void> {
  event.responder.expect?.('whisper');
  return sendAnswer(context, event, content);
}

export function changeBoard(index: number, change: (board: KeptBoard) => KeptBoard | string): Change {
  return (content) => {
    const board = change(content.boards[index]);
    return typeof board === 'string' ? note(board) : { ...content, boards: content.boards.with(index, board) };
  };
}

export function fixByText(index: number, text: string): Change {
  const edits = parseEdits(text);
  return edits ? changeBoard(index, (board) => fixBoard(board, edits)) : () => FIX_NOT_UNDERSTOOD;
}

/** What follows the word "fix", or null if the text does not start with it. */
export function stripFixWord(text: string): string | null {
  const start = /^\s*\/?fix(?![\p{L}\p{N}])/iu.exec(text);
  return start && text.slice(start[0].length);
}
