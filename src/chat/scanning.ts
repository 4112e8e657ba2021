import type { Colour } from '../position/board.ts';
import { nameUser } from './allowances.ts';
import { sendAnswer } from './answers.ts';
import { isPlausible } from './boards.ts';
import type { Context } from './context.ts';
import { type ChatEvent, type Post, nameMessage } from './events.ts';
import { readPost } from './reading.ts';
import { type Reply, note } from './reply.ts';
import { findSettings } from './settings.ts';
import { NO_BOARD, PICTURE_DELETED, SCANNING_OFF, SCANNING_OFF_IN_PRIVATE, describeNoPicture } from './wording.ts';

export interface ScanRequest {
  /** The message or command to answer, as `chat:id`. */
  request: string;
  isAsked: boolean;
  isPrivate?: boolean;
  side?: Colour;
  turn?: Colour;
  /** Where the picture may be, best first. */
  listPosts(): Promise<Post[]>;
}

/** Sends the board, or returns what to tell someone who asked. */
export async function scan(context: Context, event: ChatEvent, wish: ScanRequest): Promise<Reply | void> {
  const { place, actor, responder } = event;
  if (findSettings(context, place).scanning === 'off') return place.isPrivate ? SCANNING_OFF_IN_PRIVATE : SCANNING_OFF;

  responder.expect?.(wish.isPrivate ? 'whisper' : 'reply');
  const posts = await wish.listPosts();
  const post = posts.find(hasEvidentPicture) ?? posts.find(({ pictures }) => pictures.length > 0);
  if (!post) return describeNoPicture(event);

  const { failure, ...reading } = await readPost(context, post, {
    side: wish.side,
    captionTurn: wish.turn,
    priority: wish.isAsked ? 'asked' : 'automatic',
    owner: nameUser(event),
  });
  const source = post.id && nameMessage(place, post.id);
  if (context.deleted.has(wish.request)) return;
  if (source && context.deleted.has(source)) return PICTURE_DELETED;

  const shown = reading.boards.findIndex((board) => wish.isAsked || isPlausible(board));
  if (shown < 0) return failure ? note(failure.message) : NO_BOARD;

  const origin = wish.isPrivate ? {} : { source, owners: [...new Set([actor.id, post.author])] };
  await sendAnswer(context, event, { ...reading, shown }, { request: wish.request, ...origin });
}

export function hasEvidentPicture(post: Post): boolean {
  return post.pictures.some((picture) => picture.isEvident);
}
