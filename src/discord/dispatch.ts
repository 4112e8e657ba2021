import { GatewayDispatchEvents as Dispatch, type GatewayDispatchPayload } from 'discord.js';
import { passInteraction } from './interactions.ts';
import type { Link } from './link.ts';
import { MessageListener } from './messages.ts';

export function makeDispatcher(link: Link): (event: GatewayDispatchPayload) => Promise<void> {
  const messages = new MessageListener(link);
  return async (event) => {
    switch (event.t) {
      case Dispatch.MessageCreate:
        return messages.onCreate(event.d);
      case Dispatch.MessageUpdate:
        return messages.onUpdate(event.d);
      case Dispatch.MessageDelete:
        return messages.onDelete(event.d.channel_id, [event.d.id]);
      case Dispatch.MessageDeleteBulk:
        return messages.onDelete(event.d.channel_id, event.d.ids);
      case Dispatch.InteractionCreate:
        return passInteraction(link, event.d);
      case Dispatch.GuildDelete:
        // With `unavailable`, it is an outage.
        if (!event.d.unavailable) link.chat.onLeave({ bot: link.bot, space: event.d.id });
    }
  };
}
