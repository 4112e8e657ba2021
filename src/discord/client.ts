import { Client, GatewayIntentBits as Intents, Options, SimpleShardingStrategy } from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import type { DiscordApi } from './api.ts';
import { createLoginThrottler } from './logins.ts';

/** Enough to find the roles of someone who has just spoken without asking Discord. */
const RECENT_MEMBERS = 10;

/** A gateway client that keeps servers, channels and roles, and nobody's messages. It stays down once `closed`. */
export function createClient(
  options: AdapterOptions,
  api: DiscordApi,
  readsContent: boolean,
  closed: AbortSignal,
): Client {
  return new Client({
    intents: [Intents.Guilds, Intents.GuildMessages, Intents.DirectMessages, readsContent ? Intents.MessageContent : 0],
    shards: 'auto',
    rest: { api: options.apiUrl },
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: RECENT_MEMBERS,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
      GuildScheduledEventManager: 0,
      PresenceManager: 0,
      ReactionManager: 0,
      StageInstanceManager: 0,
      ThreadMemberManager: 0,
      VoiceStateManager: 0,
    }),
    ws: {
      async buildIdentifyThrottler(manager) {
        const { session_start_limit: limit } = await manager.fetchGatewayInformation();
        return createLoginThrottler(api, options, limit.max_concurrency);
      },
      buildStrategy(manager) {
        // A shard that is destroyed between two connections reconnects all the same. It asks for its session first.
        const { retrieveSessionInfo } = manager.options;
        manager.options.retrieveSessionInfo = (shardId) =>
          closed.aborted ? new Promise(() => {}) : retrieveSessionInfo(shardId);
        return new SimpleShardingStrategy(manager);
      },
    },
  });
}
