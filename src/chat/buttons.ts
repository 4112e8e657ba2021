import { MAX_EDITS_LENGTH } from '../position/edits.ts';
import { type AnswerAction, makeAction, parseAction } from './actions.ts';
import { makePgnReply } from './answer-reply.ts';
import { type Change, type LiveAnswer, findLiveAnswer, withdrawAnswer } from './answers.ts';
import { findStanding, positionOf, setBottom, setTurn } from './boards.ts';
import type { Context } from './context.ts';
import { changeBoard, correct, fixByText, mayChange, sendCopy, stripFixWord } from './corrections.ts';
import { type ChatEvent, type Form, type Press, nameMessage } from './events.ts';
import { type Reply, note } from './reply.ts';
import { changeSetting, findSettings } from './settings.ts';
import {
  EXPIRED,
  HINTS_OFF,
  HOW_TO_FIX,
  NOT_YOURS_TO_DELETE,
  NO_ENGINE,
  NO_HINT,
  UNKNOWN_BUTTON,
  slowDown,
} from './wording.ts';

const FIX_FORM: Form = {
  title: 'Fix the position',
  label: 'What should change?',
  description: 'Ne4 is a white knight and ne4 a black one. Put commas between changes.',
  placeholder: 'Ne4, black queen d1, e5 empty, castling Kq',
  maxLength: MAX_EDITS_LENGTH,
};

export async function handlePress(context: Context, press: Press): Promise<Reply | void> {
  const { place, messageId } = press;
  const action = parseAction(press.data);
  if (!action) return UNKNOWN_BUTTON;
  if (action.verb === 'set') return changeSetting(context, press, action);

  const answer = findLiveAnswer(context, place.bot, 'id', action.answer);
  if (!answer) return EXPIRED;
  const board = answer.content.boards[action.board];
  // A reply whose confirmation was lost is known by its buttons alone.
  const isUnconfirmed = !answer.reply && answer.request !== null && answer.space === place.space;
  const isOnItsReply = isUnconfirmed || answer.reply === nameMessage(place, messageId);
  if (!board || !(isOnItsReply || action.verb === 'open')) return UNKNOWN_BUTTON;

  const apply = (change: Change): Promise<Reply | void> => correct(context, press, answer, messageId, change);
  switch (action.verb) {
    case 'bottom':
      return apply(changeBoard(action.board, (latest) => setBottom(latest, action.colour)));
    case 'turn':
      return apply(changeBoard(action.board, (latest) => setTurn(latest, action.colour)));
    case 'show':
      return apply((content) => ({ ...content, shown: action.board }));
    case 'fix':
      if (press.typed !== undefined) return apply(fixByText(action.board, stripFixWord(press.typed) ?? press.typed));
      return press.openForm ? press.openForm(FIX_FORM) : HOW_TO_FIX;
    case 'fen':
      // Alone in its message, because phones copy a message whole.
      return note(board.fen);
    case 'hint':
      return giveHint(context, press, answer, action.board);
    case 'pgn':
      return sendPgn(press, answer, action);
    case 'open':
      return press.responder.canWhisper ? sendCopy(context, press, answer.content) : UNKNOWN_BUTTON;
    case 'delete':
      if (!(await mayChange(press, answer))) return NOT_YOURS_TO_DELETE;
      press.responder.expect?.('edit');
      return withdrawAnswer(context, place.bot, answer.id, () => press.removeMessage());
  }
}

/** A `private` button's data, brought to a private chat by a start link. */
export async function followLink(context: Context, event: ChatEvent, action: AnswerAction): Promise<Reply | void> {
  const answer = findLiveAnswer(context, event.place.bot, 'id', action.answer);
  if (!answer) return EXPIRED;
  return action.verb === 'pgn' ? makePgnReply(answer.content) : sendCopy(context, event, answer.content);
}

async function giveHint(context: Context, press: Press, answer: LiveAnswer, index: number): Promise<Reply> {
  const position = positionOf(answer.content.boards[index]);
  if (!context.hinter) return NO_ENGINE;
  if (findSettings(context, press.place).hints === 'off') return HINTS_OFF;
  if (findStanding(position) !== 'playable') return NO_HINT;
  const wait = context.allowances.takeHint(press);
  if (wait) return slowDown(wait);
  press.responder.expect?.('whisper');
  return note(await context.hinter(position));
}

async function sendPgn(press: Press, answer: LiveAnswer, action: AnswerAction): Promise<Reply | void> {
  const { responder } = press;
  if (!responder.canWhisper && !(await mayChange(press, answer))) {
    const button = { kind: 'private', label: 'Get the PGN', data: makeAction(action) } as const;
    return { ...note('I will send you the file in private.'), buttons: [[button]] };
  }
  responder.expect?.('whisper');
  await responder.reply(makePgnReply(answer.content));
}
