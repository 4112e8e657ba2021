import type { Server } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';

export const BOT = { id: '900000000000000001', username: 'fenlens', discriminator: '0', bot: true };
export const APPLICATION = '900000000000000002';
export const GUILD = '900000000000000003';
export const ROLES = { bot: '900000000000000004', moderator: '900000000000000005' };
export const CHANNELS = {
  general: '900000000000000010',
  games: '900000000000000011',
  /** In `games`. */
  thread: '900000000000000012',
  forum: '900000000000000013',
  forumPost: '900000000000000014',
  /** In `games`, and left out of the server's list, as a quiet thread is. */
  quietThread: '900000000000000015',
};
export const MESSAGE_CONTENT_INTENT = 1 << 15;
export const MANAGE_MESSAGES = '8192';

export function describeChannel(id: string) {
  const common = { id, guild_id: GUILD, name: 'channel' };
  const parent = {
    [CHANNELS.thread]: CHANNELS.games,
    [CHANNELS.quietThread]: CHANNELS.games,
    [CHANNELS.forumPost]: CHANNELS.forum,
  }[id];
  if (parent) return { ...common, type: 11, parent_id: parent, thread_metadata: { archived: false, locked: false } };
  return { ...common, type: id === CHANNELS.forum ? 15 : 0, permission_overwrites: [] };
}

/** Discord's gateway. The server is on shard 0, and events wait while that shard is away. */
export class Gateway {
  shards = 1;
  loginsLeft = 1000;
  loginsResetMs = 24 * 60 * 60 * 1000;
  allowsContent = true;
  isInGuild = true;
  /** Closes each login with this code. */
  refusal?: number;
  readonly logins: { intents: number; shard: [number, number] }[] = [];
  resumes = 0;
  readonly #sockets: WebSocketServer;
  readonly #waiting: [string, unknown][] = [];
  #main?: WebSocket;
  #sequence = 0;

  constructor(server: Server, url: () => string, changed: () => void) {
    this.#sockets = new WebSocketServer({ server }).on('connection', (socket) => {
      socket.on('error', () => {}).send(JSON.stringify({ op: 10, d: { heartbeat_interval: 41_250 } }));
      socket.on('close', () => {
        if (this.#main === socket) this.#main = undefined;
        changed();
      });
      socket.on('message', (text) => {
        const { op, d: data } = JSON.parse(String(text));
        if (op === 1) socket.send(JSON.stringify({ op: 11 }));
        if (op === 2) this.#logIn(socket, data, url());
        if (op === 6) this.#resume(socket);
        changed();
      });
    });
  }

  get connections(): number {
    return this.#sockets.clients.size;
  }

  dispatch(type: string, data: unknown): void {
    if (this.#main) this.#send(this.#main, type, data);
    else this.#waiting.push([type, data]);
  }

  /** Without a code, as a lost connection does. */
  drop(code?: number): void {
    this.#main = undefined;
    for (const socket of this.#sockets.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
  }

  #logIn(socket: WebSocket, { intents, shard }: any, url: string): void {
    this.logins.push({ intents, shard });
    this.loginsLeft--;
    if (this.refusal) return socket.close(this.refusal);
    if (intents & MESSAGE_CONTENT_INTENT && !this.allowsContent) return socket.close(4014);

    const guilds = shard[0] === 0 && this.isInGuild ? [{ id: GUILD, unavailable: true }] : [];
    const application = { id: APPLICATION, flags: 0 };
    this.#send(socket, 'READY', {
      v: 10,
      user: BOT,
      application,
      session_id: 'session',
      resume_gateway_url: url,
      guilds,
    });
    if (guilds.length > 0) this.#send(socket, 'GUILD_CREATE', describeGuild());
    if (shard[0] === 0) this.#attach(socket);
  }

  #resume(socket: WebSocket): void {
    this.resumes++;
    this.#attach(socket);
    this.#send(socket, 'RESUMED', {});
  }

  #attach(socket: WebSocket): void {
    this.#main = socket;
    for (const [type, data] of this.#waiting.splice(0)) this.#send(socket, type, data);
  }

  #send(socket: WebSocket, type: string, data: unknown): void {
    socket.send(JSON.stringify({ op: 0, t: type, s: ++this.#sequence, d: data }));
  }
}

function describeGuild() {
  const role = (id: string, permissions: string, tags?: object) => ({
    id,
    name: 'role',
    permissions,
    position: 0,
    tags,
  });
  const { general, games, forum, thread, forumPost } = CHANNELS;
  return {
    id: GUILD,
    name: 'Club',
    owner_id: '1',
    unavailable: false,
    roles: [
      role(GUILD, '274878008320'),
      role(ROLES.bot, '0', { bot_id: BOT.id }),
      role(ROLES.moderator, MANAGE_MESSAGES),
    ],
    channels: [general, games, forum].map(describeChannel),
    threads: [thread, forumPost].map(describeChannel),
    members: [{ user: BOT, roles: [ROLES.bot], joined_at: '2026-01-01T00:00:00Z' }],
  };
}
