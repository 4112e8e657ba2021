import { DiscordAPIError, REST, RESTJSONErrorCodes as Codes, type InternalRequest } from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import { DeliveryError, type DeliveryFault } from '../chat/events.ts';
import { backOff, pause, unlessAborted } from '../tasks/waiting.ts';

const MAX_ATTEMPTS = 4;
/** The library keeps a queue for every interaction until it sweeps. */
const SWEEP_MS = 60_000;

const FAULTS: Record<number | string, DeliveryFault> = {
  [Codes.UnknownChannel]: 'gone',
  [Codes.UnknownMessage]: 'gone',
  [Codes.UnknownWebhook]: 'gone',
  [Codes.UnknownInteraction]: 'gone',
  [Codes.MissingAccess]: 'forbidden',
  [Codes.MissingPermissions]: 'forbidden',
  [Codes.CannotReplyWithoutPermissionToReadMessageHistory]: 'forbidden',
  [Codes.InvalidActionOnArchivedThread]: 'archived',
  [Codes.ThreadLocked]: 'archived',
};

/** Discord's own refusal, which trying again would not change. */
export class RefusalError extends DeliveryError {
  readonly code: number | string;

  constructor({ code, status }: DiscordAPIError) {
    // Its message can quote our request, and its other fields hold interaction tokens.
    super(FAULTS[code] ?? 'failed', `HTTP ${status}, code ${code}`);
    this.code = code;
  }
}

export type DiscordRequest = Omit<InternalRequest, 'method' | 'fullRoute'>;
export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

/** Discord's REST API. It outlives any one gateway connection, so answers in hand are sent while that is down. */
export class DiscordApi {
  readonly #rest: REST;
  readonly #abandoned: AbortSignal;

  constructor({ token, apiUrl, abandoned }: AdapterOptions) {
    // The library waits out a 429. Its other retries have no pause, and miss a closed socket.
    this.#rest = new REST({ api: apiUrl, retries: 0, handlerSweepInterval: SWEEP_MS }).setToken(token);
    this.#abandoned = abandoned;
  }

  /** Tries again after a fault, so the request must be safe to repeat. */
  async call<Result>(method: Method, route: `/${string}`, request: DiscordRequest = {}): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.callOnce<Result>(method, route, request);
      } catch (error) {
        if (error instanceof RefusalError || attempt === MAX_ATTEMPTS || this.#abandoned.aborted) throw error;
        await pause(backOff(attempt - 1), this.#abandoned);
      }
    }
  }

  async callOnce<Result>(method: Method, route: `/${string}`, request: DiscordRequest): Promise<Result> {
    let result: unknown;
    try {
      result = await unlessAborted(this.#abandoned, this.#rest[method](route, request));
    } catch (error) {
      if (error instanceof DiscordAPIError) throw new RefusalError(error);
      const { status, code, name } = error as NodeJS.ErrnoException & { status?: number };
      throw new DeliveryError('failed', status ? `HTTP ${status}` : (code ?? name));
    }
    // Anything but JSON comes back as bytes.
    if (result instanceof ArrayBuffer && result.byteLength > 0)
      throw new DeliveryError('failed', 'an answer not in JSON');
    return result as Result;
  }
}
