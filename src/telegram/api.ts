import { Telegram, TelegramError } from 'telegraf';
import { FormData, request } from 'undici';
import type { AdapterOptions } from '../chat/adapter.ts';
import { DeliveryError, type DeliveryFault } from '../chat/events.ts';
import { backOff, pause, withDeadline } from '../tasks/waiting.ts';

export type Method = Parameters<Telegram['callApi']>[0];

export interface Call {
  method: Method;
  fields: Record<string, unknown>;
  upload?: { field: string; name: string; bytes: Uint8Array };
}

const DEADLINE_MS = 30_000;
const MAX_ATTEMPTS = 4;
const MAX_RETRY_AFTER_SECONDS = 120;
const NEVER_SENT = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'ENETUNREACH', 'EHOSTUNREACH', 'UND_ERR_CONNECT_TIMEOUT'];

const FAULTS: [description: RegExp, fault: DeliveryFault][] = [
  [/not found|MESSAGE_ID_INVALID|TOPIC_DELETED|query is too old/i, 'gone'],
  [/can't be deleted/i, 'too-old'],
  [/TOPIC_CLOSED/, 'archived'],
  [/^Forbidden|not enough rights|no rights|administrator rights|_FORBIDDEN|CHAT_RESTRICTED/i, 'forbidden'],
];

/** A call that failed, in terms that are safe to log: the libraries' own errors can hold the token. */
export class CallError extends DeliveryError {
  /** Telegram's error code, if it gave one. */
  readonly code?: number;
  readonly retryAfterMs?: number;
  /** Whether Telegram certainly did nothing. */
  readonly hadNoEffect: boolean;

  constructor(method: Method, error: unknown) {
    if (error instanceof TelegramError) {
      const { code, description, parameters } = error;
      const fault = code < 500 ? FAULTS.find(([pattern]) => pattern.test(description))?.[1] : undefined;
      super(fault ?? 'failed', `${method}: ${code} ${description}`);
      this.code = code;
      this.retryAfterMs = code === 429 ? (parameters?.retry_after ?? 1) * 1000 : undefined;
      this.hadNoEffect = code < 500;
    } else {
      const { code, name } = error as NodeJS.ErrnoException;
      const wasNeverSent = NEVER_SENT.includes(code!);
      super(wasNeverSent ? 'failed' : 'unconfirmed', `${method}: ${code ?? name}`);
      this.hadNoEffect = wasNeverSent;
    }
  }

  get isPassing(): boolean {
    return this.code === undefined || this.code === 429 || this.code >= 500;
  }
}

export class TelegramApi {
  readonly #telegram: Telegram;
  readonly #options: AdapterOptions;

  constructor(options: AdapterOptions) {
    this.#telegram = new Telegram(options.token, { apiRoot: `${options.apiUrl}/` });
    this.#options = options;
  }

  /** Tries again after a passing fault. Telegram has no nonce, so a send is repeated only if it surely had no effect. */
  async call<Result>(call: Call): Promise<Result> {
    const { abandoned } = this.#options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.callOnce<Result>(call, abandoned);
      } catch (caught) {
        const error = caught as CallError;
        const delay = error.retryAfterMs ?? backOff(attempt);
        const isSafe = error.hadNoEffect || !call.method.startsWith('send');
        if (!error.isPassing || !isSafe || attempt === MAX_ATTEMPTS || delay > MAX_RETRY_AFTER_SECONDS * 1000)
          throw error;
        await pause(delay, abandoned);
        if (abandoned.aborted) throw error;
      }
    }
  }

  async callOnce<Result>(call: Call, outer: AbortSignal, deadlineMs = DEADLINE_MS): Promise<Result> {
    const { method, fields, upload } = call;
    try {
      // telegraf's types stop at Bot API 7.1, and know only a polyfill's AbortSignal.
      return (await withDeadline(deadlineMs, outer, (signal) =>
        upload
          ? this.#upload(call, upload, signal)
          : this.#telegram.callApi(method, fields as never, { signal } as never),
      )) as Result;
    } catch (error) {
      throw new CallError(method, error);
    }
  }

  /** It contains the token. */
  makeFileAddress(path: string): string {
    return `${this.#options.apiUrl}/file/bot${this.#options.token}/${path}`;
  }

  /** telegraf's uploads drop `reply_parameters`, and hang on newer versions of Node. */
  async #upload({ method, fields }: Call, file: NonNullable<Call['upload']>, signal: AbortSignal): Promise<unknown> {
    const form = new FormData();
    for (const [name, value] of Object.entries(fields)) {
      if (value !== undefined) form.append(name, typeof value === 'string' ? value : JSON.stringify(value));
    }
    form.append(file.field, new Blob([file.bytes as Uint8Array<ArrayBuffer>]), file.name);

    const { apiUrl, token } = this.#options;
    const { statusCode, body } = await request(`${apiUrl}/bot${token}/${method}`, {
      method: 'POST',
      body: form,
      signal,
    });
    const answer = (await body.json().catch((error: unknown) => {
      if (statusCode < 400) throw error;
      return { error_code: statusCode, description: 'an answer not in JSON' };
    })) as TelegramError['response'] & { ok?: boolean; result: unknown };
    if (!answer.ok) throw new TelegramError(answer);
    return answer.result;
  }
}
