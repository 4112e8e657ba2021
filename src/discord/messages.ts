import { EventEmitter, once } from 'node:events';
import type { APIChannel, APIMessage, GatewayMessageCreateDispatchData as GatewayMessage } from 'discord.js';
import { MessageReferenceType, MessageType, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Responder } from '../chat/events.ts';
import type { Reply } from '../chat/reply.ts';
import { withDeadline } from '../tasks/waiting.ts';
import { RefusalError } from './api.ts';
import type { Link } from './link.ts';
import { makePayload } from './payloads.ts';
import { makeActor, makePlace } from './places.ts';
import { makePost } from './posts.ts';

const PREVIEW_WAIT_MS = 4000;

/** Turns Discord's message events into the chat's. */
export class MessageListener {
  /** Emits each update that brings a preview, under its message's id. */
  readonly #previews = new EventEmitter();
  readonly #link: Link;

  constructor(link: Link) {
    this.#link = link;
  }

  /** A link's preview may follow in an update. Waiting for it keeps us from saying that there is no picture. */
  async onCreate(message: GatewayMessage): Promise<void> {
    if (!isFromPerson(message)) return;
    const awaitsPreview =
      /(?<!<)https?:\/\//.test(message.content) && !message.embeds?.length && !message.attachments?.length;
    const [update] = awaitsPreview
      ? await withDeadline(PREVIEW_WAIT_MS, this.#link.stopping, (signal) =>
          once(this.#previews, message.id, { signal }).catch(() => []),
        )
      : [];
    await this.#pass({ ...message, ...update }, false);
  }

  async onUpdate(message: GatewayMessage): Promise<void> {
    if (this.#previews.listenerCount(message.id) > 0) {
      if (message.embeds?.length) this.#previews.emit(message.id, message);
    } else if (isFromPerson(message)) await this.#pass(message, true);
  }

  async onDelete(channelId: string, ids: string[]): Promise<void> {
    const { chat, bot, api } = this.#link;
    const remove = (id: string): Promise<void> => api.call('delete', Routes.channelMessage(channelId, id));
    await Promise.all(ids.map((id) => chat.onDeletion({ bot, chat: channelId }, id, remove)));
  }

  async #pass(message: GatewayMessage, isEdit: boolean): Promise<void> {
    const link = this.#link;
    const { guild_id: guildId, channel_id: id } = message;
    // A thread that has been quiet for long is no longer cached, and its parent's settings matter.
    const channel = guildId ? await link.client.channels.fetch(id).catch(() => null) : null;
    const place = makePlace(link, guildId, channel ?? { id }, !guildId);
    const isForward = message.message_reference?.type === MessageReferenceType.Forward;
    const referenced = isForward ? null : await findReferenced(link, message);
    await link.chat.onMessage({
      platform: link.platform,
      place,
      actor: makeActor(link, place, message.author.id),
      responder: makeResponder(link, message),
      post: makePost(link, message),
      repliedTo: referenced && makePost(link, referenced),
      mentionsUs: mentionsUs(link, message),
      postedAt: Date.parse(message.timestamp),
      isEdit,
      isForward,
    });
  }
}

function isFromPerson({ author, webhook_id: webhook, type = MessageType.Default }: Partial<APIMessage>): boolean {
  return (
    author !== undefined && !author.bot && !webhook && (type === MessageType.Default || type === MessageType.Reply)
  );
}

/** Null means that it was deleted. If the field is absent, Discord did not look, and we do for someone who asks. */
async function findReferenced(link: Link, message: GatewayMessage): Promise<APIMessage | null> {
  const id = message.message_reference?.message_id;
  if (message.referenced_message !== undefined || !id || !mentionsUs(link, message)) {
    return message.referenced_message ?? null;
  }
  return link.api.call<APIMessage>('get', Routes.channelMessage(message.channel_id, id)).catch(() => null);
}

/** By the text: `mentions` also lists whoever a reply pings. Autocomplete often offers the bot's role instead of it. */
function mentionsUs({ client, userId }: Link, { content, guild_id: guildId }: GatewayMessage): boolean {
  const roles = client.guilds.cache.get(guildId ?? '')?.roles.cache;
  return [...(content ?? '').matchAll(/<@[!&]?(\d+)>/g)].some(
    ([, id]) => id === userId || roles?.get(id)?.tags?.botId === userId,
  );
}

function makeResponder({ api }: Link, message: APIMessage): Responder {
  const send = async (channelId: string, reply: Reply, extra?: object): Promise<string> => {
    // Discord drops a second message with the same nonce, whether a retry or a restart sends it.
    const payload = makePayload(reply, { nonce: message.id, enforce_nonce: true, ...extra });
    return (await api.call<APIMessage>('post', Routes.channelMessages(channelId), payload)).id;
  };
  const reply = (content: Reply): Promise<string> => {
    const reference = { message_id: message.id, fail_if_not_exists: false };
    return send(message.channel_id, content, { message_reference: reference }).catch((error: unknown) => {
      const needsHistory = RESTJSONErrorCodes.CannotReplyWithoutPermissionToReadMessageHistory;
      if (error instanceof RefusalError && error.code === needsHistory) return send(message.channel_id, content);
      throw error;
    });
  };
  return {
    canWhisper: false,
    reply,
    tell: async (content) => void (await reply(content)),
    async tellDirectly(content) {
      const body = { recipient_id: message.author.id };
      await send((await api.call<APIChannel>('post', Routes.userChannels(), { body })).id, content);
    },
    edit: (id, content) => api.call('patch', Routes.channelMessage(message.channel_id, id), makePayload(content)),
  };
}
