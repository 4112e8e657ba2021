import { parseAction } from './actions.ts';
import { nameChat } from './allowances.ts';
import { findAnswerByReply } from './answers.ts';
import { followLink } from './buttons.ts';
import { findSide, findTurn } from './captions.ts';
import { type Context, STALE_MS } from './context.ts';
import { correct, fixByText, stripFixWord } from './corrections.ts';
import { type Message, type Post, nameMessage } from './events.ts';
import type { Reply } from './reply.ts';
import { hasEvidentPicture, scan } from './scanning.ts';
import { findSettings, showSettings } from './settings.ts';
import { EXPIRED, HOW_TO_FIX, OUR_OWN_BOARD, makeHelp } from './wording.ts';

/** What to do about an event. `run` may return a note, which is passed on only to someone who asked. */
export interface Job {
  isAsked: boolean;
  run(): Promise<Reply | void>;
}

const COMMAND = /(?<=^|\s)\/(scan|help|start|settings)(?=\s|$)/i;

/** Null for a message that is none of our business, which most are. */
export function planMessage(context: Context, message: Message): Job | null {
  const { post, place, repliedTo } = message;
  const isStale = Date.now() - message.postedAt > STALE_MS;
  if (message.isEdit && isStale) return null;

  // A forward's words were said elsewhere, and ask nothing here.
  const command = message.isForward ? null : findCommand(message);
  const isAddressed = command !== null || (message.mentionsUs && !message.isForward);
  const asked = (run: Job['run']): Job => ({ isAsked: true, run });

  if (command && command.name !== 'scan') return asked(() => runCommand(context, message, command));

  if (repliedTo?.isFromUs && !hasEvidentPicture(post)) {
    const edits = stripFixWord(post.text);
    if (edits !== null) return asked(() => fixByReply(context, message, repliedTo, edits));
    if (!isAddressed) return null;
    if (repliedTo.pictures.length > 0) return asked(async () => OUR_OWN_BOARD);
  }
  if (isAddressed || repliedTo?.isFromUs) return planScan(context, message, true);

  if (!place.isPrivate && !hasEvidentPicture(post)) return null;
  if (findSettings(context, place).scanning !== 'automatic') return null;
  // Whatever is sent in private is meant for us, however long ago.
  if (place.isPrivate) {
    if (stripFixWord(post.text) !== null && post.pictures.length === 0) return asked(async () => HOW_TO_FIX);
    return post.text || post.pictures.length > 0 ? planScan(context, message, true) : null;
  }
  return isStale || post.isOurs || context.muted.has(nameChat(message)) ? null : planScan(context, message, false);
}

function planScan(context: Context, message: Message, isAsked: boolean): Job {
  const { post, place, repliedTo } = message;
  const request = message.mirrorOf ?? nameMessage(place, post.id);
  // Unasked, an answer that someone else asked for is enough.
  const roles = isAsked ? (['request'] as const) : (['request', 'source', 'reply'] as const);
  const isAnswered = (): boolean => roles.some((by) => context.store.findAnswer(place.bot, by, request));
  // In a plain caption a colour is just a word, unless it stands alone.
  const namesSide = message.mentionsUs || findCommand(message) !== null || (isAsked && /^\S+$/.test(post.text.trim()));
  const wish = {
    request,
    isAsked,
    side: namesSide ? findSide(post.text) : undefined,
    turn: hasEvidentPicture(post) ? undefined : findTurn(post.text),
    listPosts: async () => (isAsked && repliedTo ? [post, repliedTo] : [post]),
  };
  // In turn, because a channel's post and its mirror arrive together.
  const run = (): Promise<Reply | void> =>
    context.turns.run(`request ${request}`, async () => (isAnswered() ? undefined : scan(context, message, wish)));
  return { isAsked, run };
}

interface TextCommand {
  name: string;
  argument: string;
}

/** A command starts the text; `/scan` may also stand anywhere in a caption. */
function findCommand({ platform, post, place, mentionsUs }: Message): TextCommand | null {
  const text = post.text.trim();
  if ((mentionsUs || place.isPrivate) && /^help\W*$/i.test(text)) return { name: 'help', argument: '' };
  const match = COMMAND.exec(text);
  if (!match) return null;
  const name = match[1].toLowerCase();
  if (match.index > 0 && !(name === 'scan' && post.pictures.length > 0)) return null;
  // Typed as plain text in a Discord server, the general commands may be meant for any bot.
  if (platform.name === 'Discord' && name !== 'scan' && !mentionsUs && !place.isPrivate) return null;
  return { name, argument: text.slice(match.index + match[0].length).trim() };
}

function runCommand(context: Context, message: Message, { name, argument }: TextCommand): Promise<Reply | void> {
  if (name === 'settings') return showSettings(context, message);
  const action = name === 'start' && message.place.isPrivate ? parseAction(argument) : null;
  return action && action.verb !== 'set' ? followLink(context, message, action) : makeHelp(message);
}

async function fixByReply(context: Context, message: Message, target: Post, edits: string): Promise<Reply | void> {
  const answer = await findAnswerByReply(context, message.place, target.id!);
  if (!answer) return target.pictures.length > 0 ? EXPIRED : HOW_TO_FIX;
  return correct(context, message, answer, target.id!, fixByText(answer.content.shown, edits));
}
