import { setTimeout as sleep } from 'node:timers/promises';
import { DiscordStandIn } from '../stand-ins/discord.ts';
import type { StandIn } from '../stand-ins/stand-in.ts';
import { TelegramStandIn } from '../stand-ins/telegram.ts';
import { type RunOptions, serve } from './processes.ts';

/** The built service with two workers, and both bots connected to stand-ins that keep nothing. */
export async function startWholeProduct(options: RunOptions = {}) {
  const [discord, telegram] = await Promise.all([new DiscordStandIn().listen(), new TelegramStandIn().listen()]);
  discord.remembers = telegram.remembers = false;
  const env = { FENLENS_WORKERS: '2', ...discord.environment, ...telegram.environment, ...options.env };
  const service = await serve({ ...options, env });
  while ((await (await fetch(`${service.url}/healthz`)).json()).status !== 'ok') await sleep(100);
  return {
    ...service,
    discord,
    telegram,
    async stop() {
      await service.stop();
      await Promise.all([discord.close(), telegram.close()]);
    },
  };
}

let lastUser = 1000;

/** From a new user in a private chat, so that there is always an answer and no rate limit applies. */
export function askInChat(platform: StandIn, bytes: Buffer) {
  return platform.ask({ user: String(++lastUser), direct: true, pictures: [bytes] });
}
