import sharp from 'sharp';
import { afterAll, expect, onTestFinished } from 'vitest';
import { type Bots, type BotsOptions, startBots } from '../../src/bots.ts';
import { createLogger } from '../../src/log.ts';
import { renderBoard } from '../../src/render/render-board.ts';
import { createScanner } from '../../src/scanner/create-scanner.ts';
import type { Scanner } from '../../src/scanner/types.ts';
import { DiscordStandIn } from '../stand-ins/discord.ts';
import type { BotMessage, StandIn } from '../stand-ins/stand-in.ts';
import { TelegramStandIn } from '../stand-ins/telegram.ts';
import { ENDGAME, MIDDLEGAME, blank, diagram, screenshot } from '../support/pictures.ts';
import { temporaryFolder } from '../support/processes.ts';

export const PLATFORMS: [string, new () => DiscordStandIn | TelegramStandIn][] = [
  ['Discord', DiscordStandIn],
  ['Telegram', TelegramStandIn],
];

export const PICTURES = {
  middlegame: await diagram(MIDDLEGAME),
  endgame: await diagram(ENDGAME),
  /** With coordinates, and a caption that gives the move to the side at the bottom. */
  fromWhite: await screenshot(MIDDLEGAME, 'white'),
  fromBlack: await screenshot(MIDDLEGAME, 'black'),
  noBoard: await blank(400, 300).png().toBuffer(),
};

const realScanner = await createScanner();
afterAll(() => realScanner.close());

export interface WorldOptions<Platform> {
  config?: Partial<BotsOptions['config']>;
  /** Wraps the real scanner's `scan`. */
  scan?: (real: Scanner['scan']) => Scanner['scan'];
  prepare?(platform: Platform): void;
  /** False to return before the bot has connected. */
  connects?: boolean;
}

/** A bot with the real scanner and a fresh database, connected to a stand-in until the test ends. */
export async function startWorld<Platform extends StandIn>(
  Kind: new () => Platform,
  options: WorldOptions<Platform> = {},
) {
  const platform = await new Kind().listen();
  options.prepare?.(platform);
  const logged: string[] = [];
  const account = { token: platform.token, apiUrl: platform.apiUrl };
  const config = { [platform.name]: account, dataDir: temporaryFolder(), maxBytes: 25 * 2 ** 20, ...options.config };
  const scanner = { ...realScanner, scan: options.scan?.(realScanner.scan) ?? realScanner.scan };
  // The logger is told no secret, so the check below shows that none is handed to it.
  const log = createLogger([], (line) => logged.push(line));
  let bots: Bots;

  const world = {
    platform,
    logged,
    config,
    status: () => bots.status()[platform.name],
    statuses: () => bots.status(),
    stop: () => bots.stop(),
    async start() {
      bots = await startBots({ config, scanner, log });
      if (options.connects !== false) await expect.poll(() => world.status().ok).toBe(true);
    },
    /** Lets the bot finish every event so far and stops it. What it has not said by then, it never will. */
    async finish() {
      await platform.flush();
      await bots.stop();
      return platform.messages;
    },
    async restart() {
      await world.finish();
      await world.start();
    },
  };
  onTestFinished(async () => {
    await bots.stop();
    await platform.close();
    expect(platform.violations).toEqual([]);
    expect(logged.filter((line) => /secret|\[redacted\]|^\S+ error/.test(line))).toEqual([]);
  });
  await world.start();
  return world;
}

/** Holds every scan until `release` is called. */
export function holdScans() {
  const [started, released] = [makeSignal(), makeSignal()];
  const scan: WorldOptions<StandIn>['scan'] = (real) => async (bytes, options) => {
    started.give();
    await released.given;
    return real(bytes, options);
  };
  return { scan, started: started.given, release: released.give };
}

function makeSignal() {
  let give!: () => void;
  const given = new Promise<void>((resolve) => (give = resolve));
  return { give, given };
}

export function fenOf({ text }: BotMessage): string | undefined {
  return /(?:[1-8pnbrqk]+\/){7}[1-8pnbrqk]+ [wb] \S+ \S+ 0 1/i.exec(text)?.[0];
}

export function labelsOf({ buttons }: BotMessage): string[][] {
  return buttons.map((row) => row.map(({ label }) => label));
}

export function linkOf({ buttons }: BotMessage, label: string): string | undefined {
  return buttons.flat().find((button) => button.label.startsWith(label))?.url;
}

/** The text, the link and the picture all show this position from this side. */
export async function expectBoard(message: BotMessage, fen: string, bottom: 'white' | 'black' = 'white') {
  expect(fenOf(message)).toBe(fen);
  expect(linkOf(message, 'Lichess')).toContain(`/${fen.replaceAll(' ', '_')}?color=${bottom}`);
  expect(linkOf(message, 'Chess.com')).toContain(encodeURIComponent(fen));
  const [sent, drawn] = await Promise.all(
    [message.file!.bytes, await renderBoard(fen, { bottom })].map((png) => sharp(png).raw().toBuffer()),
  );
  expect(sent.equals(drawn)).toBe(true);
}
