import type { Update, UserFromGetMe } from 'telegraf/types';
import type { AdapterOptions } from '../chat/adapter.ts';
import type { Platform } from '../chat/events.ts';
import { backOff, pause } from '../tasks/waiting.ts';
import { type Call, type CallError, TelegramApi } from './api.ts';
import type { Link } from './link.ts';
import { Outbox } from './outbox.ts';
import { isAdmin } from './places.ts';
import { UPDATE_KINDS, UpdateListener } from './updates.ts';

const POLL_SECONDS = 50;
const CONFIRM_MS = 3000;

const COMMANDS = [
  { command: 'scan', description: 'Read the picture that you reply to; add white or black for the side' },
  { command: 'help', description: 'How to have a chess board read' },
  { command: 'settings', description: 'Choose where I scan, and whether I give engine hints' },
];

const WRONG_TOKEN = 'TELEGRAM_TOKEN was refused. Send /token to @BotFather and copy the whole of it, colon included.';
const CONFLICT =
  'another program is receiving updates with this token (409). Stop it, or give each its own bot; trying again';

/** Polls by itself, because telegraf's loop hides outages, ends on a 409 and waits for each batch of handlers. */
export async function runTelegram(options: AdapterOptions): Promise<void> {
  const { stopping, report, track } = options;
  const api = new TelegramApi(options);
  let session: { listener: UpdateListener; handle: string } | undefined;
  let offset = 0;
  let failures = 0;
  // The first poll, and the first after a fault, returns at once, so that the status need not wait for a message.
  let timeout = 0;

  while (!stopping.aborted) {
    try {
      session ??= await connect(options, api);
      const updates = await api.callOnce<Update[]>(makePoll(offset, timeout), stopping, (POLL_SECONDS + 15) * 1000);
      report({ ok: true, detail: `connected as ${session.handle}` });
      // Two pollers knock each other out, so only a full poll shows that a conflict is over.
      if (timeout > 0) failures = 0;
      timeout = POLL_SECONDS;
      for (const update of updates) {
        offset = update.update_id + 1;
        track(session.listener.onUpdate(update));
      }
    } catch (caught) {
      if (stopping.aborted) break;
      const { code, message, retryAfterMs } = caught as CallError;
      if (code === 401 || code === 404) return report({ ok: false, detail: WRONG_TOKEN });
      report({ ok: false, detail: code === 409 ? CONFLICT : `cannot connect (${message}); trying again` });
      timeout = 0;
      await pause(retryAfterMs ?? backOff(++failures), stopping);
    }
  }
  // Tells Telegram what we have taken, so that the next start is not given it again.
  if (offset > 0) await api.callOnce(makePoll(offset, 0), options.abandoned, CONFIRM_MS).catch(() => {});
}

async function connect(
  options: AdapterOptions,
  api: TelegramApi,
): Promise<{ listener: UpdateListener; handle: string }> {
  const { log, stopping, abandoned, track } = options;
  const me = await api.callOnce<UserFromGetMe>({ method: 'getMe', fields: {} }, stopping);
  await api.callOnce({ method: 'deleteWebhook', fields: {} }, stopping);
  track(
    api
      .call({ method: 'setMyCommands', fields: { commands: COMMANDS } })
      .catch((error: unknown) => log.warn('Telegram: the command menu was not registered', error)),
  );
  log.info(
    `Telegram: open https://t.me/${me.username}, or add it to a group with https://t.me/${me.username}?startgroup=add`,
  );
  if (!me.can_read_all_group_messages) {
    log.info('Telegram: privacy mode is on, so photos are read unasked only in groups where the bot is an admin');
  }

  const platform: Platform = {
    name: 'Telegram',
    handle: `@${me.username}`,
    hidesPictures: async (place) =>
      !me.can_read_all_group_messages && (place.isPrivate || !(await isAdmin(api, Number(place.chat), me.id))),
  };
  const link: Link = { ...options, api, outbox: new Outbox(api, abandoned), platform, bot: `telegram:${me.id}`, me };
  return { listener: new UpdateListener(link), handle: platform.handle };
}

function makePoll(offset: number, timeout: number): Call {
  return { method: 'getUpdates', fields: { offset, timeout, allowed_updates: UPDATE_KINDS } };
}
