import type { Message } from 'telegraf/types';
import type { Responder } from '../chat/events.ts';
import type { Reply } from '../chat/reply.ts';
import type { Link } from './link.ts';
import { makeEdit, makeSend } from './payloads.ts';
import { type Located, findTopic } from './places.ts';

/** Responds in a chat or topic, as a reply to the message if it has an id. */
export function makeResponder(link: Link, message: Located & { message_id?: number }, userId?: number): Responder {
  const { outbox, me } = link;
  const { chat, message_id: messageId } = message;
  // Without `allow_sending_without_reply`, a picture that was deleted meanwhile gets no answer.
  const where = { message_thread_id: findTopic(message), reply_parameters: messageId && { message_id: messageId } };
  const reply = async (content: Reply): Promise<string> =>
    String((await outbox.send<Message>(chat.id, makeSend(content, me.username, where))).message_id);

  return {
    canWhisper: false,
    reply,
    tell: async (content) => void (await reply(content)),
    async tellDirectly(content) {
      if (userId && userId !== chat.id) await outbox.send(userId, makeSend(content, me.username, {}));
    },
    async edit(id, content) {
      await outbox.send(chat.id, makeEdit(content, me.username, Number(id))).catch((error: Error) => {
        if (!error.message.includes('message is not modified')) throw error;
      });
    },
  };
}
