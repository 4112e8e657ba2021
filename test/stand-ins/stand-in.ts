import { EventEmitter, once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export interface Upload {
  field: string;
  name: string;
  bytes: Buffer;
}

/** A call to the API. */
export interface Request {
  /** `POST /channels/1/messages` on Discord, `sendPhoto` on Telegram. */
  name: string;
  query: Record<string, string>;
  body: any;
  uploads: Upload[];
}

export interface Answer {
  status: number;
  json?: unknown;
  html?: string;
  headers?: Record<string, string>;
}

export interface Fault {
  /** `reset` and `close` drop the connection, abruptly or in order. */
  answer: Answer | 'reset' | 'close';
  /** The call takes effect all the same. */
  afterEffect?: boolean;
  times?: number;
}

/** A message from the bot, as it stands now. */
export interface BotMessage {
  id: string;
  chat: string;
  text: string;
  buttons: { label: string; data?: string; url?: string; copy?: string }[][];
  file?: Upload;
  spoiler: boolean;
  replyTo?: string;
  /** Seen by this user alone. */
  onlyFor?: string;
  edits: number;
  deleted: boolean;
  /** As the platform would deliver it. */
  raw: any;
}

/** A file's bytes, or a handler that misbehaves in their place. */
export type Served = Buffer | ((response: ServerResponse) => void);

export interface PictureFile {
  bytes: Served;
  name?: string;
  type?: string;
  size?: number;
}

export interface PostOptions {
  user?: string;
  /** The shared chat by default. */
  chat?: string;
  /** In the user's private chat with the bot. */
  direct?: boolean;
  text?: string;
  pictures?: (Buffer | PictureFile)[];
  mention?: boolean;
  replyTo?: { raw: any };
  spoiler?: boolean;
  fromBot?: boolean;
  minutesAgo?: number;
  /** Overrides fields of the platform's message. */
  extra?: object;
}

export interface Posted {
  id: string;
  chat: string;
  raw: any;
}

export const USERS = { poster: '101', asker: '102', stranger: '103', moderator: '104' };

/** A platform on loopback. It emits `message` for each new message from the bot, and `change` after every call. */
export abstract class StandIn extends EventEmitter {
  abstract readonly name: 'discord' | 'telegram';
  abstract readonly token: string;
  abstract readonly apiUrl: string;
  abstract readonly sharedChat: string;
  /** Set to false for a long run: nothing is then kept, and a picture can be fetched once. */
  remembers = true;
  readonly requests: Request[] = [];
  readonly messages: BotMessage[] = [];
  readonly downloads: string[] = [];
  /** Requests that the real platform would refuse. */
  readonly violations: string[] = [];
  protected readonly server = createServer((request, response) => {
    this.#serve(request, response).catch((error) => {
      if (!request.destroyed || request.complete) this.violations.push(`${request.url}: ${error.stack}`);
      response.destroy();
    });
  });
  readonly #files = new Map<string, Served>();
  readonly #faults: (Fault & { pattern: RegExp; times: number })[] = [];

  /** A user's message. Several pictures are attachments on Discord and an album on Telegram. */
  abstract post(options?: PostOptions): Posted;
  /** Delivers a message's event again, as it was or as an edit. */
  abstract repeat(posted: Posted, edit?: object): void;
  abstract forward(message: BotMessage, options?: PostOptions): Posted;
  /** Presses a button, or sends made-up data. Resolves to the words that only the presser got, if any. */
  abstract pressData(message: BotMessage, data: string, user?: string): Promise<string | undefined>;
  /** Resolves to the bot's response. */
  abstract command(name: 'help' | 'settings', options?: PostOptions): Promise<BotMessage>;
  /** Resolves once the bot has taken every event sent so far. */
  abstract flush(): Promise<void>;
  protected abstract describe(
    method: string,
    path: string,
    fields: Record<string, string> | null,
    json: any,
  ): Pick<Request, 'name' | 'body'>;
  protected abstract findViolations(request: Request): string[];
  protected abstract handle(
    request: Request,
    http: IncomingMessage,
    response: ServerResponse,
  ): Answer | Promise<Answer>;

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The variables that point `fenlens serve` here. */
  get environment(): Record<string, string> {
    const prefix = this.name.toUpperCase();
    return { [`${prefix}_TOKEN`]: this.token, [`${prefix}_API_URL`]: this.apiUrl };
  }

  async listen(): Promise<this> {
    this.setMaxListeners(0);
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  fail(pattern: RegExp, fault: Fault): void {
    this.#faults.push({ pattern, times: 1, ...fault });
  }

  heal(): void {
    this.#faults.length = 0;
  }

  calls(pattern: RegExp): Request[] {
    return this.requests.filter((request) => pattern.test(request.name));
  }

  async until<Found>(find: () => Found): Promise<NonNullable<Found>> {
    for (;;) {
      const found = find();
      if (found) return found;
      await once(this, 'change');
    }
  }

  answerTo(posted: Posted): Promise<BotMessage> {
    const isAnswer = (message: BotMessage) => message.replyTo === posted.id && message.chat === posted.chat;
    const known = this.messages.find(isAnswer);
    if (known) return Promise.resolve(known);
    return new Promise((resolve) => {
      const listener = (message: BotMessage) => isAnswer(message) && resolve((this.off('message', listener), message));
      this.on('message', listener);
    });
  }

  ask(options: PostOptions): Promise<BotMessage> {
    return this.answerTo(this.post(options));
  }

  press(message: BotMessage, label: string | RegExp, user?: string): Promise<string | undefined> {
    const button = message.buttons.flat().findLast((found) => found.label.match(label));
    if (!button?.data) throw new Error(`No button ${label} to press`);
    return this.pressData(message, button.data, user);
  }

  protected serveFile(path: string, file: Served): void {
    this.#files.set(path, file);
  }

  protected addMessage(message: BotMessage): void {
    if (this.remembers) this.messages.push(message);
    this.emit('message', message);
  }

  async #serve(http: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(http.url!, 'http://127.0.0.1');
    if (http.method === 'GET' && !url.pathname.startsWith('/api/')) return this.#serveDownload(http.url!, response);

    const request = await this.#read(http, url);
    if (this.remembers) this.requests.push(request);
    if (process.env.RECORD_REQUESTS) this.#record(request);
    this.violations.push(...this.findViolations(request).map((violation) => `${request.name}: ${violation}`));

    const fault = this.#faults.find(({ pattern, times }) => times > 0 && pattern.test(request.name));
    if (fault) fault.times--;
    this.emit('change');
    const handled = !fault || fault.afterEffect ? await this.handle(request, http, response) : undefined;
    const answer = fault?.answer ?? handled!;
    if (answer === 'reset') http.socket.resetAndDestroy();
    else if (answer === 'close') http.socket.destroy();
    else {
      const body = answer.html ?? JSON.stringify(answer.json);
      const type = body && { 'content-type': answer.html ? 'text/html' : 'application/json' };
      response.writeHead(answer.status, { ...type, ...answer.headers }).end(body);
    }
    this.emit('change');
  }

  #serveDownload(path: string, response: ServerResponse): void {
    const file = this.#files.get(path);
    if (this.remembers) this.downloads.push(path);
    else this.#files.delete(path);
    if (typeof file === 'function') file(response);
    else response.writeHead(file ? 200 : 404).end(file);
    this.emit('change');
  }

  async #read(http: IncomingMessage, url: URL): Promise<Request> {
    const bytes = await buffer(http);
    const type = http.headers['content-type'] ?? '';
    const uploads: Upload[] = [];
    const fields: Record<string, string> | null = type.startsWith('multipart/') ? {} : null;
    if (fields) {
      for (const [field, value] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
        if (typeof value === 'string') fields[field] = value;
        else uploads.push({ field, name: value.name, bytes: Buffer.from(await value.arrayBuffer()) });
      }
    }
    const json = !fields && bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    const path = decodeURIComponent(url.pathname);
    return { ...this.describe(http.method!, path, fields, json), query: Object.fromEntries(url.searchParams), uploads };
  }

  /** For `npm run check:specs`. */
  #record({ uploads, ...request }: Request): void {
    const line = JSON.stringify({ platform: this.name, ...request, uploads: uploads.map(({ field }) => field) });
    appendFileSync(`${process.env.RECORD_REQUESTS}/${process.pid}.jsonl`, `${line}\n`);
  }
}

export function toFile(picture: Buffer | PictureFile): Required<PictureFile> {
  const file = Buffer.isBuffer(picture) ? { bytes: picture } : picture;
  return {
    name: 'board.png',
    type: 'image/png',
    size: Buffer.isBuffer(file.bytes) ? file.bytes.length : 1000,
    ...file,
  };
}
