import { ChannelType, PermissionFlagsBits as Flags, type PermissionsBitField } from 'discord.js';
import type { Actor, Place } from '../chat/events.ts';
import type { Link } from './link.ts';

export interface ChannelFacts {
  id: string;
  type?: ChannelType;
  parentId?: string | null;
}

const THREAD_TYPES = [ChannelType.PublicThread, ChannelType.PrivateThread, ChannelType.AnnouncementThread];
const DIRECT = 'direct:';

export function makePlace(
  { bot }: Link,
  guildId: string | undefined,
  channel: ChannelFacts,
  isPrivate: boolean,
): Place {
  if (!guildId) return { bot, space: DIRECT + channel.id, channel: null, chat: channel.id, isPrivate };
  const parentId = THREAD_TYPES.includes(channel.type!) ? channel.parentId : null;
  return { bot, space: guildId, channel: parentId ?? channel.id, chat: channel.id, isPrivate };
}

export function isServer(space: string): boolean {
  return !space.startsWith(DIRECT);
}

/** `inChannel` is what an interaction states. Without it, the member's roles are looked up when first needed. */
export function makeActor({ client }: Link, place: Place, id: string, inChannel?: PermissionsBitField): Actor {
  return {
    id,
    async moderates(scope) {
      if (!isServer(place.space)) return place.isPrivate;
      if (inChannel && (scope === 'channel' || inChannel.has(Flags.ManageGuild))) return isModerator(inChannel);
      // One channel can grant Manage Messages to someone who has no say in the rest of the server.
      const member = await client.guilds.cache
        .get(place.space)
        ?.members.fetch(id)
        .catch(() => null);
      if (!member) return false;
      const channel = member.guild.channels.cache.get(place.channel!);
      return isModerator(scope === 'channel' && channel ? member.permissionsIn(channel) : member.permissions);
    },
  };
}

function isModerator(permissions: Readonly<PermissionsBitField>): boolean {
  return permissions.any([Flags.ManageMessages, Flags.ManageGuild]);
}
