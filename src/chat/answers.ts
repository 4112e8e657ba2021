import type { Answer, Content } from '../store/records.ts';
import { makeAnswerId } from './actions.ts';
import { makeAnswerReply } from './answer-reply.ts';
import type { Context } from './context.ts';
import { type ChatEvent, type Place, hasFault, idOfMessage, nameMessage } from './events.ts';
import type { Reply } from './reply.ts';
import { hintsAreOn } from './settings.ts';
import { EXPIRED } from './wording.ts';

export type LiveAnswer = Answer & { content: Content };

/** Gives the new content, or a note that says why there is none. */
export type Change = (content: Content) => Content | Reply;

type Origin = Partial<Pick<Answer, 'request' | 'source' | 'owners'>>;

export function findLiveAnswer({ store }: Context, bot: string, by: 'id' | 'reply', value: string): LiveAnswer | null {
  const answer = store.findAnswer(bot, by, value);
  return answer?.content ? (answer as LiveAnswer) : null;
}

/** Someone can reply to an answer before the platform has told us its id. */
export async function findAnswerByReply(context: Context, place: Place, messageId: string): Promise<LiveAnswer | null> {
  const find = (): LiveAnswer | null => findLiveAnswer(context, place.bot, 'reply', nameMessage(place, messageId));
  const settle = (id: string): Promise<void> => context.turns.run(id, async () => {});
  return find() ?? Promise.all(context.store.listUnconfirmedAnswers(place).map(settle)).then(find);
}

export function keepAnswer({ store }: Context, { place, actor }: ChatEvent, content: Content, origin?: Origin): Answer {
  const { bot, space } = place;
  const defaults = { request: null, source: null, reply: null, owners: [actor.id] };
  const answer = { id: makeAnswerId(), bot, space, content, ...defaults, ...origin };
  store.saveAnswer(answer);
  return answer;
}

/** The answer is kept before it is sent, so that neither a crash nor a lost confirmation can lead to a second one. */
export async function sendAnswer(context: Context, event: ChatEvent, content: Content, origin?: Origin): Promise<void> {
  const { place, responder } = event;
  const answer = keepAnswer(context, event, content, origin);
  await context.turns.run(answer.id, async () => {
    try {
      const id = await responder.reply(await makeAnswerReply(answer.id, content, hintsAreOn(context, place)));
      context.store.saveAnswer({ ...answer, reply: nameMessage(place, id) });
    } catch (error) {
      if (hasFault(error, 'forbidden', 'gone')) context.store.removeAnswer(answer.id);
      throw error;
    }
  });
}

/** Changes wait their turn and start from the latest content, so none is lost. */
export function changeAnswer(
  context: Context,
  { place, responder }: ChatEvent,
  { id, messageId }: { id: string; messageId: string },
  change: Change,
): Promise<Reply | void> {
  responder.expect?.('edit');
  return context.turns.run(id, async () => {
    const answer = findLiveAnswer(context, place.bot, 'id', id);
    if (!answer) return EXPIRED;
    const content = change(answer.content);
    if ('lines' in content) return content;

    context.store.saveAnswer({ ...answer, content, reply: nameMessage(place, messageId) });
    try {
      await responder.edit(messageId, await makeAnswerReply(id, content, hintsAreOn(context, place)));
    } catch (error) {
      if (!hasFault(error, 'unconfirmed')) context.store.saveAnswer(answer);
      throw error;
    }
  });
}

/** The ids stay, so that an edit of the picture's message does not bring the answer back. */
export function withdrawAnswer(
  { store, turns }: Context,
  bot: string,
  id: string,
  removeReply: (answer: Answer) => Promise<void>,
): Promise<void> {
  return turns.run(id, async () => {
    const answer = store.findAnswer(bot, 'id', id);
    if (!answer?.content) return;
    await removeReply(answer).catch((error: unknown) => {
      if (!hasFault(error, 'gone')) throw error;
    });
    store.saveAnswer({ ...answer, content: null });
  });
}

/** A deleted picture takes its answers along; a deleted reply takes its positions. */
export async function followDeletion(
  context: Context,
  place: Pick<Place, 'bot' | 'chat'>,
  messageId: string,
  removeMessage: (id: string) => Promise<void>,
): Promise<void> {
  const message = nameMessage(place, messageId);
  context.deleted.add(message);
  for (const id of context.store.listAnswersTouching(place.bot, message)) {
    await withdrawAnswer(context, place.bot, id, async ({ reply }) => {
      if (reply && reply !== message) await removeMessage(idOfMessage(reply));
    });
  }
}
