import type { UserFromGetMe } from 'telegraf/types';
import type { AdapterOptions } from '../chat/adapter.ts';
import type { Platform } from '../chat/events.ts';
import type { TelegramApi } from './api.ts';
import type { Outbox } from './outbox.ts';

/** What translating an update needs, once Telegram has said who we are. */
export interface Link extends AdapterOptions {
  api: TelegramApi;
  outbox: Outbox;
  platform: Platform;
  /** Our name in the store. */
  bot: string;
  me: UserFromGetMe;
}
