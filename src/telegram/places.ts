import type { Chat, ChatMember, Message } from 'telegraf/types';
import type { Actor, Place } from '../chat/events.ts';
import type { TelegramApi } from './api.ts';
import type { Link } from './link.ts';

export type Located = { chat: Chat } & Pick<Message, 'is_topic_message' | 'message_thread_id'>;

export function makePlace({ bot }: Link, message: Located): Place {
  const { chat } = message;
  const topic = findTopic(message) ?? ('is_forum' in chat && chat.is_forum ? 'general' : null);
  const id = String(chat.id);
  return {
    bot,
    space: id,
    chat: id,
    channel: topic === null ? null : String(topic),
    isPrivate: chat.type === 'private',
  };
}

/** Comment threads have a thread id too, which Telegram refuses when it is sent back. */
export function findTopic(message: Located): number | undefined {
  return message.is_topic_message ? message.message_thread_id : undefined;
}

/** Anonymous admins and channels share a placeholder in `from`, or have none. */
export function findSender({ sender_chat: senderChat, from, chat }: Message): number {
  return (senderChat ?? from ?? chat).id;
}

export function makeActor({ api }: Link, chat: Chat, id: number): Actor {
  // The chat itself speaks for a private chat's user, an anonymous admin, and whoever posts in a channel.
  return { id: String(id), moderates: async () => id === chat.id || (id > 0 && isAdmin(api, chat.id, id)) };
}

/** False too when Telegram will not say, which it may do to a bot that is not an admin itself. */
export async function isAdmin(api: TelegramApi, chatId: number, userId: number): Promise<boolean> {
  const member = await api
    .call<ChatMember>({ method: 'getChatMember', fields: { chat_id: chatId, user_id: userId } })
    .catch(() => null);
  return member?.status === 'creator' || member?.status === 'administrator';
}
