import type { Client, GatewayReadyDispatchData } from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import type { Platform } from '../chat/events.ts';
import type { DiscordApi } from './api.ts';

/** What translating an event needs, once the gateway has said who we are. */
export interface Link extends AdapterOptions {
  api: DiscordApi;
  /** Used for its cache of channels and roles. */
  client: Client;
  platform: Platform;
  /** Our name in the store. */
  bot: string;
  userId: string;
}

export function makeLink(
  options: AdapterOptions,
  api: DiscordApi,
  client: Client,
  readsContent: boolean,
  { user }: GatewayReadyDispatchData,
): Link {
  const platform: Platform = {
    name: 'Discord',
    handle: `@${user.username}`,
    hidesPictures: async (place) => !readsContent && !place.isPrivate,
  };
  return { ...options, api, client, platform, bot: nameBot(user.id), userId: user.id };
}

export function nameBot(userId: string): string {
  return `discord:${userId}`;
}
