import type { IncomingMessage } from 'node:http';
import {
  APPLICATION,
  BOT,
  CHANNELS,
  GUILD,
  Gateway,
  MANAGE_MESSAGES,
  ROLES,
  describeChannel,
} from './discord-gateway.ts';
import { findDiscordViolations } from './limits.ts';
import type { Answer, BotMessage, PictureFile, PostOptions, Posted, Request } from './stand-in.ts';
import { StandIn, USERS, toFile } from './stand-in.ts';

export interface Interaction {
  id: string;
  user: string;
  chat: string;
  /** The type of the first response. */
  response?: number;
  isEphemeral?: boolean;
  modal?: any;
  /** The message that the button is on, or that the response made. */
  original?: BotMessage;
  /** Set once the bot has said or done what it announced. */
  outcome?: { message?: BotMessage };
}

const EPHEMERAL = 64;
const DIRECT_PREFIX = '8000000000';

export const refuse = (status: number, code: number): Answer => ({ status, json: { code, message: 'Refused' } });
const ok = (json: unknown): Answer => ({ status: 200, json });

export class DiscordStandIn extends StandIn {
  readonly name = 'discord';
  readonly token = 'MTAx.stand-in.discord-secret';
  readonly sharedChat = CHANNELS.general;
  readonly gateway = new Gateway(
    this.server,
    () => this.#gatewayUrl,
    () => this.emit('change'),
  );
  readonly #history: any[] = [];
  readonly #interactions = new Map<string, Interaction>();
  #lastId = 1_400_000_000_000_000_000n;

  get apiUrl(): string {
    return `${this.origin}/api`;
  }

  get #gatewayUrl(): string {
    return this.origin.replace('http', 'ws');
  }

  override close(): Promise<void> {
    this.gateway.drop();
    return super.close();
  }

  directChat(user: string): string {
    return DIRECT_PREFIX + user.padStart(8, '0');
  }

  attachment(picture: Buffer | PictureFile, spoiler = false) {
    const { bytes, name, type, size } = toFile(picture);
    const id = this.#makeId();
    const path = `/attachments/1/${id}/${encodeURIComponent(name)}?ex=1&is=2&hm=signed-secret`;
    this.serveFile(path, bytes);
    const url = this.origin + path;
    return { id, filename: name, content_type: type || undefined, size, url, proxy_url: url, flags: spoiler ? 8 : 0 };
  }

  /** A link's preview: `image` for a picture, `article` for a web page. */
  preview(picture: Buffer, type = 'image') {
    const url = 'https://elsewhere.invalid/board.png';
    return { type, url, thumbnail: { url, proxy_url: this.attachment(picture).url } };
  }

  post(options: PostOptions = {}): Posted {
    const { user = USERS.poster, text = '', pictures = [], replyTo, minutesAgo = 0 } = options;
    const chat = this.#chatOf(options);
    const isDirect = chat.startsWith(DIRECT_PREFIX);
    const raw = {
      id: this.#makeId(),
      channel_id: chat,
      ...(isDirect ? { channel_type: 1 } : { guild_id: GUILD, member: describeMember(user) }),
      author: { id: user, username: `user${user}`, bot: options.fromBot },
      type: replyTo ? 19 : 0,
      timestamp: new Date(Date.now() - minutesAgo * 60_000).toISOString(),
      content: options.mention ? `<@${BOT.id}> ${text}` : text,
      mentions: options.mention || replyTo?.raw.author.bot ? [BOT] : [],
      attachments: pictures.map((picture) => this.attachment(picture, options.spoiler)),
      embeds: [],
      ...(replyTo && {
        message_reference: { type: 0, message_id: replyTo.raw.id, channel_id: chat },
        referenced_message: this.#censor(replyTo.raw),
      }),
      ...options.extra,
    };
    if (this.remembers) this.#history.push(raw);
    this.gateway.dispatch('MESSAGE_CREATE', this.#censor(raw));
    return { id: raw.id, chat, raw };
  }

  repeat({ raw }: Posted, edit?: object): void {
    this.gateway.dispatch(edit ? 'MESSAGE_UPDATE' : 'MESSAGE_CREATE', { ...raw, ...edit });
  }

  forward({ raw }: { raw: any }, options?: PostOptions): Posted {
    const { content, attachments, embeds } = raw;
    const extra = {
      message_reference: { type: 1, message_id: raw.id, channel_id: raw.channel_id },
      message_snapshots: [{ message: { type: 0, content, attachments, embeds } }],
    };
    return this.post({ ...options, extra });
  }

  remove(...posted: Pick<Posted, 'id' | 'chat'>[]): void {
    const where = { channel_id: posted[0].chat, guild_id: GUILD };
    if (posted.length === 1) this.gateway.dispatch('MESSAGE_DELETE', { ...where, id: posted[0].id });
    else this.gateway.dispatch('MESSAGE_DELETE_BULK', { ...where, ids: posted.map(({ id }) => id) });
  }

  async scan(subcommand: string, options: PostOptions & { isPrivate?: boolean } = {}): Promise<BotMessage> {
    const image = options.pictures && this.attachment(options.pictures[0], options.spoiler);
    const given = [
      image && { type: 11, name: 'image', value: image.id },
      options.isPrivate && { type: 5, name: 'private', value: true },
    ].filter(Boolean);
    const resolved = image && { attachments: { [image.id]: image } };
    return this.#run(
      { type: 1, name: 'scan', options: [{ type: 1, name: subcommand, options: given }], resolved },
      options,
    );
  }

  useMenu({ id, chat, raw }: Posted, options?: PostOptions): Promise<BotMessage> {
    const data = { type: 3, name: 'Scan chess position', target_id: id, resolved: { messages: { [id]: raw } } };
    return this.#run(data, { chat, ...options });
  }

  command(name: string, options?: PostOptions): Promise<BotMessage> {
    return this.#run({ type: 1, name }, options);
  }

  async pressData(message: BotMessage, data: string, user?: string): Promise<string | undefined> {
    return (await this.click(message, data, { user })).outcome!.message?.text;
  }

  click(message: BotMessage, data: string, options?: PostOptions): Promise<Interaction> {
    return this.interact(3, { component_type: 2, custom_id: data }, { chat: message.chat, ...options }, message);
  }

  /** Presses Fix and submits the form that opens. */
  async fillIn(message: BotMessage, value: string, user?: string): Promise<BotMessage | undefined> {
    const { modal } = await this.click(message, message.buttons[0].find(({ label }) => label === 'Fix')!.data!, {
      user,
    });
    const component = { type: 4, id: 2, custom_id: modal.components[0].component.custom_id, value };
    const data = { custom_id: modal.custom_id, components: [{ type: 18, id: 1, component }] };
    return (await this.interact(5, data, { chat: message.chat, user }, message)).outcome!.message;
  }

  async interact(type: number, data: object, options: PostOptions = {}, original?: BotMessage): Promise<Interaction> {
    const { user = USERS.poster } = options;
    const chat = this.#chatOf(options);
    const interaction: Interaction = { id: this.#makeId(), user, chat, original };
    const token = `interaction-secret-${interaction.id}`;
    this.#interactions.set(token, interaction);
    const person = { id: user, username: `user${user}` };
    const permissions = user === USERS.moderator ? MANAGE_MESSAGES : '0';
    this.gateway.dispatch('INTERACTION_CREATE', {
      id: interaction.id,
      application_id: APPLICATION,
      type,
      token,
      data,
      message: original?.raw,
      ...(chat.startsWith(DIRECT_PREFIX)
        ? { context: 1, channel: { id: chat, type: 1 }, user: person }
        : {
            context: 0,
            guild_id: GUILD,
            channel: describeChannel(chat),
            member: { ...describeMember(user), user: person, permissions },
          }),
      app_permissions: '274878008320',
      entitlements: [],
      authorizing_integration_owners: { 0: GUILD },
      ...options.extra,
    });
    await this.until(() => interaction.outcome);
    if (!this.remembers) this.#interactions.delete(token);
    return interaction;
  }

  async flush(): Promise<void> {
    const { id } = await this.command('help', { user: this.#makeId().slice(-8), direct: true });
    const index = this.messages.findIndex((message) => message.id === id);
    if (index >= 0) this.messages.splice(index, 1);
  }

  protected findViolations = findDiscordViolations;

  protected describe(method: string, path: string, fields: Record<string, string> | null, json: any) {
    return { name: `${method} ${path.replace('/api/v10', '')}`, body: fields ? JSON.parse(fields.payload_json) : json };
  }

  protected handle(request: Request, http: IncomingMessage): Answer {
    const [method, path] = request.name.split(' ');
    const [, root, id, part, last] = path.split('/');
    if (root === 'interactions') return this.#onCallback(this.#interactions.get(part)!, request);
    if (root === 'webhooks') return this.#onWebhook(this.#interactions.get(part)!, method, request);
    if (http.headers.authorization !== `Bot ${this.token}`) return refuse(401, 0);

    if (path === '/gateway/bot') {
      const { shards, loginsLeft, loginsResetMs } = this.gateway;
      const limit = { total: 1000, remaining: loginsLeft, reset_after: loginsResetMs, max_concurrency: 16 };
      return ok({ url: this.#gatewayUrl, shards, session_start_limit: limit });
    }
    if (root === 'applications') return ok(request.body);
    if (path === '/users/@me/channels') return ok({ id: this.directChat(request.body.recipient_id), type: 1 });
    if (root === 'guilds') return ok({ ...describeMember(last), user: { id: last, username: `user${last}` } });
    if (!part) return ok(describeChannel(id));
    if (method === 'GET' && last) return ok(this.#censor(this.#history.find((raw) => raw.id === last)));
    if (method === 'GET') {
      return ok(
        this.#history
          .filter((raw) => raw.channel_id === id)
          .map((raw) => this.#censor(raw))
          .toReversed(),
      );
    }
    if (method === 'POST') {
      const { nonce, enforce_nonce: isEnforced } = request.body;
      const earlier = isEnforced && this.messages.find(({ raw }) => raw.nonce === nonce);
      return ok((earlier || this.#create(id, request.body, request)).raw);
    }
    return this.#change(
      this.messages.find((message) => message.id === last && !message.onlyFor),
      method,
      request,
    );
  }

  #onCallback(interaction: Interaction, request: Request): Answer {
    if (interaction.response) return refuse(400, 40060);
    const { type, data } = request.body;
    Object.assign(interaction, { response: type, isEphemeral: data?.flags === EPHEMERAL });
    if (type === 5) interaction.original = undefined;
    if (type === 9) Object.assign(interaction, { modal: data, outcome: {} });
    if (type === 4) this.#respond(interaction, data, request, interaction.isEphemeral);
    return { status: 204 };
  }

  #onWebhook(interaction: Interaction, method: string, request: Request): Answer {
    if (!interaction.response) return refuse(404, 10015);
    if (method === 'POST')
      return ok(this.#respond(interaction, request.body, request, request.body.flags === EPHEMERAL).raw);
    if (!interaction.original) {
      interaction.original = this.#respond(interaction, request.body, request, interaction.isEphemeral);
      return ok(interaction.original.raw);
    }
    interaction.outcome ??= {};
    return this.#change(interaction.original, method, request);
  }

  #respond(interaction: Interaction, body: any, request: Request, isEphemeral?: boolean): BotMessage {
    const message = this.#create(interaction.chat, body, request, isEphemeral ? interaction.user : undefined);
    interaction.outcome = { message };
    return message;
  }

  #create(chat: string, body: any, request: Request, onlyFor?: string): BotMessage {
    const id = this.#makeId();
    const raw = {
      id,
      channel_id: chat,
      author: BOT,
      type: 0,
      nonce: body.nonce,
      embeds: [],
      timestamp: new Date().toISOString(),
    };
    const message = {
      id,
      chat,
      onlyFor,
      replyTo: body.message_reference?.message_id,
      edits: 0,
      deleted: false,
      raw,
    } as BotMessage;
    this.#fill(message, body, request);
    if (!onlyFor) {
      if (this.remembers) this.#history.push(raw);
      this.gateway.dispatch('MESSAGE_CREATE', { ...raw, ...(!chat.startsWith(DIRECT_PREFIX) && { guild_id: GUILD }) });
    }
    this.addMessage(message);
    return message;
  }

  #change(message: BotMessage | undefined, method: string, request: Request): Answer {
    if (!message || message.deleted) return refuse(404, 10008);
    if (method === 'DELETE') {
      message.deleted = true;
      this.remove(message);
      return { status: 204 };
    }
    message.edits++;
    this.#fill(message, request.body, request);
    return ok(message.raw);
  }

  #fill(message: BotMessage, { content, components }: any, { uploads: [file] }: Request): void {
    const buttons = components.map((row: any) =>
      row.components.map(({ label, custom_id: data, url }: any) => ({ label, data, url })),
    );
    Object.assign(message, { text: content, buttons, file, spoiler: file?.name.startsWith('SPOILER_') ?? false });
    Object.assign(message.raw, {
      content,
      components,
      attachments: file && this.remembers ? [this.attachment(file)] : [],
    });
  }

  /** What a bot without the Message Content intent is given. */
  #censor(raw: any) {
    const isReadable = this.gateway.allowsContent || !raw.guild_id || raw.mentions?.length > 0;
    return isReadable ? raw : { ...raw, content: '', attachments: [], embeds: [] };
  }

  async #run(data: object, options?: PostOptions): Promise<BotMessage> {
    return (await this.interact(2, { id: '1', ...data }, options)).outcome!.message!;
  }

  #chatOf({ user = USERS.poster, direct, chat = this.sharedChat }: PostOptions): string {
    return direct ? this.directChat(user) : chat;
  }

  #makeId(): string {
    return String(++this.#lastId);
  }
}

function describeMember(user: string) {
  return { roles: user === USERS.moderator ? [ROLES.moderator] : [], joined_at: '2026-01-01T00:00:00Z' };
}
