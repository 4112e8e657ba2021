import { setMaxListeners } from 'node:events';
import type { Adapter, BotStatus } from './chat/adapter.ts';
import { Chat } from './chat/chat.ts';
import type { Config } from './config.ts';
import { type Hinter, createHinter } from './hints/hints.ts';
import { findStockfish } from './hints/stockfish.ts';
import type { Logger } from './log.ts';
import type { Scanner } from './scanner/types.ts';
import { Store } from './store/store.ts';

export interface BotsOptions {
  config: Pick<Config, 'discord' | 'telegram' | 'dataDir' | 'stockfishPath' | 'maxBytes'>;
  scanner: Scanner;
  log: Logger;
}

export interface Bots {
  /** By platform, for each one that has a token. */
  status(): Record<string, BotStatus>;
  /** Takes no more events and finishes the answers in hand. Close the scanner after this. */
  stop(): Promise<void>;
}

/** Loaded on demand: each client library costs memory. */
const PLATFORMS: { key: 'discord' | 'telegram'; name: string; load(): Promise<Adapter> }[] = [
  { key: 'discord', name: 'Discord', load: async () => (await import('./discord/bot.ts')).runDiscord },
  { key: 'telegram', name: 'Telegram', load: async () => (await import('./telegram/bot.ts')).runTelegram },
];

const SWEEP_MS = 60 * 60 * 1000;
const GRACE_MS = 20_000;

/** Resolves without waiting for a platform: each connects, fails and recovers on its own. */
export async function startBots({ config, scanner, log }: BotsOptions): Promise<Bots> {
  const { maxBytes } = config;
  const store = new Store(config.dataDir);
  const chat = new Chat({ scanner, store, log, maxBytes, hinter: findHinter(config.stockfishPath, log) });

  const inHand = new Set<Promise<unknown>>();
  const track = (work: Promise<unknown>): void => {
    const tracked = work
      .catch((error: unknown) => log.error('A bot task failed', error))
      .finally(() => inHand.delete(tracked));
    inHand.add(tracked);
  };
  const sweeper = setInterval(() => track(Promise.resolve().then(() => store.removeExpired())), SWEEP_MS);

  const stopping = new AbortController();
  const abandoned = new AbortController();
  setMaxListeners(0, stopping.signal, abandoned.signal);
  const shared = { chat, log, maxBytes, track, stopping: stopping.signal, abandoned: abandoned.signal };

  const statuses: Record<string, BotStatus> = {};
  for (const { key, name, load } of PLATFORMS) {
    const account = config[key];
    if (!account) continue;
    statuses[key] = { ok: false, detail: 'connecting' };
    const report = (status: BotStatus): void => {
      if (status.detail !== statuses[key].detail) log[status.ok ? 'info' : 'warn'](`${name}: ${status.detail}`);
      statuses[key] = status;
    };
    const run = await load();
    track(
      run({ ...account, ...shared, report }).catch((error: unknown) => {
        report({ ok: false, detail: 'stopped by an unexpected fault; restart fenlens' });
        throw error;
      }),
    );
  }

  const finish = async (): Promise<void> => {
    clearInterval(sweeper);
    stopping.abort();
    const grace = setTimeout(() => abandoned.abort(), GRACE_MS);
    while (inHand.size > 0) await Promise.all(inHand);
    clearTimeout(grace);
    for (const key of Object.keys(statuses)) statuses[key] = { ok: false, detail: 'stopped' };
    store.close();
  };
  let stopped: Promise<void> | undefined;
  return { status: () => ({ ...statuses }), stop: () => (stopped ??= finish()) };
}

function findHinter(setting: string | undefined, log: Logger): Hinter | null {
  const program = findStockfish(setting);
  if (program) log.info(`Hints come from ${program}`);
  else if (setting) log.warn('FENLENS_STOCKFISH names no program that can be run, so there is no Hint button');
  else log.info('Stockfish is not installed, so there is no Hint button');
  return program ? createHinter(program, log) : null;
}
