import type { CallbackQuery, ChatMemberUpdated, Message, Update } from 'telegraf/types';
import { type ChatEvent, hasFault, nameMessage } from '../chat/events.ts';
import { UNKNOWN_BUTTON } from '../chat/wording.ts';
import { Albums } from './albums.ts';
import type { Link } from './link.ts';
import { makeAlertFields } from './payloads.ts';
import { type Located, findSender, makeActor, makePlace } from './places.ts';
import { makePost, mentionsUs } from './posts.ts';
import { makeResponder } from './responders.ts';

export const UPDATE_KINDS = [
  'message',
  'edited_message',
  'channel_post',
  'edited_channel_post',
  'callback_query',
  'my_chat_member',
];

/** Turns Telegram's updates into the chat's events. */
export class UpdateListener {
  readonly #link: Link;
  readonly #albums: Albums;

  constructor(link: Link) {
    this.#link = link;
    this.#albums = new Albums(link.stopping);
  }

  async onUpdate(update: Update): Promise<void> {
    if ('message' in update) await this.#onMessage(update.message, false);
    else if ('channel_post' in update) await this.#onMessage(update.channel_post, false);
    else if ('edited_message' in update) await this.#onMessage(update.edited_message, true);
    else if ('edited_channel_post' in update) await this.#onMessage(update.edited_channel_post, true);
    else if ('callback_query' in update) await this.#onPress(update.callback_query);
    else if ('my_chat_member' in update) await this.#onMembership(update.my_chat_member);
  }

  async #onMessage(message: Message, isEdit: boolean): Promise<void> {
    const link = this.#link;
    if ('migrate_to_chat_id' in message) {
      return link.chat.onNewId(makePlace(link, message), String(message.migrate_to_chat_id));
    }
    // The placeholder sender of an anonymous admin or a channel is marked as a bot.
    if (message.from?.is_bot && !message.sender_chat) return;

    const albumId = 'media_group_id' in message ? message.media_group_id : undefined;
    if (albumId && isEdit) return;
    const messages = albumId ? await this.#albums.collect(message, albumId) : [message];
    if (!messages) return;

    const [first] = messages;
    const repliedTo = 'reply_to_message' in first ? (first.reply_to_message as Message | undefined) : undefined;
    await link.chat.onMessage({
      ...this.#makeEvent(first, findSender(first)),
      post: makePost(link, messages),
      // In a topic, every message seems to reply to the topic's creation.
      repliedTo: repliedTo && !('forum_topic_created' in repliedTo) ? makePost(link, [repliedTo]) : null,
      mentionsUs: messages.some((part) => mentionsUs(link, part)),
      postedAt: first.date * 1000,
      isEdit,
      isForward: 'forward_origin' in first,
      mirrorOf: findOriginal(first),
    });
  }

  /** Every press gets exactly one answer, or its button would spin. */
  async #onPress(query: CallbackQuery): Promise<void> {
    const { api, chat, me } = this.#link;
    let answered: Promise<unknown> | undefined;
    const answer = async (fields: Record<string, unknown>): Promise<void> => {
      answered ??= api
        .call({ method: 'answerCallbackQuery', fields: { callback_query_id: query.id, ...fields } })
        .catch((error: unknown) => (hasFault(error, 'gone') ? null : Promise.reject(error)));
      await answered;
    };

    const { message } = query;
    // A date of 0 marks a message that we can no longer reach.
    if (!message?.date || !('data' in query)) return answer(makeAlertFields(UNKNOWN_BUTTON, me.username));

    const event = this.#makeEvent(message, query.from.id);
    const target = { chat_id: message.chat.id, message_id: message.message_id };
    await chat.onPress({
      ...event,
      responder: { ...event.responder, tell: (reply) => answer(makeAlertFields(reply, me.username)) },
      data: query.data,
      messageId: String(message.message_id),
      removeMessage: () => api.call({ method: 'deleteMessage', fields: target }),
    });
    if (!answered) await answer({});
  }

  async #onMembership(change: ChatMemberUpdated): Promise<void> {
    const { chat, me } = this.#link;
    const event = this.#makeEvent(change, change.from.id);
    const [wasIn, isIn] = [change.old_chat_member, change.new_chat_member].map((member) =>
      member.status === 'restricted' ? member.is_member : member.status !== 'left' && member.status !== 'kicked',
    );
    const seesPictures = me.can_read_all_group_messages || change.new_chat_member.status === 'administrator';
    if (!isIn) chat.onLeave(event.place);
    else if (!wasIn && !seesPictures && !event.place.isPrivate) await chat.onBlindJoin(event);
  }

  #makeEvent(where: Located, senderId: number): ChatEvent {
    const link = this.#link;
    return {
      platform: link.platform,
      place: makePlace(link, where),
      actor: makeActor(link, where.chat, senderId),
      responder: makeResponder(link, where, senderId > 0 ? senderId : undefined),
    };
  }
}

/** The channel post that a discussion group repeats. */
function findOriginal(message: Message): string | undefined {
  const origin = 'is_automatic_forward' in message && message.is_automatic_forward && message.forward_origin;
  if (!origin || origin.type !== 'channel') return undefined;
  return nameMessage({ chat: String(origin.chat.id) }, String(origin.message_id));
}
