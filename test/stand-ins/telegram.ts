import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { findTelegramViolations, stripHtml } from './limits.ts';
import type { Answer, BotMessage, PictureFile, PostOptions, Posted, Request } from './stand-in.ts';
import { StandIn, USERS, toFile } from './stand-in.ts';

export const BOT = { id: 777, is_bot: true, first_name: 'fenlens', username: 'fenlens_bot' };
export const CHATS = { group: '-1001', forum: '-1002', channel: '-1003' };

const TEXT_FIELDS = ['caption', 'parse_mode'];

export function refuse(code: number, description: string, parameters?: object): Answer {
  return { status: code, json: { ok: false, error_code: code, description, parameters } };
}
const ok = (result: unknown): Answer => ({ status: 200, json: { ok: true, result } });

export function describeChat(id: string) {
  const type = Number(id) > 0 ? 'private' : id === CHATS.channel ? 'channel' : 'supergroup';
  return { id: Number(id), type, ...(id === CHATS.forum && { is_forum: true }) };
}

export class TelegramStandIn extends StandIn {
  readonly name = 'telegram';
  readonly token = '777:stand-in-telegram-secret';
  readonly sharedChat = CHATS.group;
  privacyMode = false;
  readonly admins = new Set([USERS.moderator]);
  readonly #removed = new Set<string>();
  readonly #files = new Set<string>();
  #updates: { update_id: number }[] = [];
  #lastId = 1000;

  get apiUrl(): string {
    return this.origin;
  }

  /** Updates that the bot has not confirmed. */
  get backlog(): number {
    return this.#updates.length;
  }

  directChat(user: string): string {
    return user;
  }

  push(update: object): void {
    this.#updates.push({ update_id: ++this.#lastId, ...update });
    this.emit('update');
  }

  /** Plain bytes go as a photo, and a described file as a document. */
  post(options: PostOptions = {}): Posted {
    const { user = USERS.poster, text = '', pictures = [], minutesAgo = 0 } = options;
    const chat = options.direct ? user : (options.chat ?? this.sharedChat);
    const words = options.mention ? `@${BOT.username} ${text}` : text;
    const album = pictures.length > 1 ? { media_group_id: String(++this.#lastId) } : {};
    const contents = pictures.map((picture, index) => ({
      ...this.media(picture),
      ...album,
      caption: (index === 0 && words) || undefined,
      has_media_spoiler: options.spoiler,
    }));
    const raws = (pictures.length > 0 ? contents : [{ text: words || undefined }]).map((content) => ({
      message_id: ++this.#lastId,
      date: Math.floor(Date.now() / 1000) - minutesAgo * 60,
      chat: describeChat(chat),
      ...(chat === CHATS.channel
        ? { sender_chat: describeChat(chat) }
        : { from: { id: Number(user), is_bot: options.fromBot ?? false, first_name: 'User' } }),
      reply_to_message: options.replyTo?.raw,
      ...content,
      ...options.extra,
    }));
    for (const raw of raws) this.repeat({ id: '', chat, raw });
    return { id: String(raws[0].message_id), chat, raw: raws[0] };
  }

  media(picture: Buffer | PictureFile) {
    const { bytes, name, type, size } = toFile(picture);
    const id = `file${++this.#lastId}`;
    this.#files.add(id);
    this.serveFile(`/file/bot${this.token}/files/${id}`, bytes);
    const file = { file_id: id, file_unique_id: id, file_size: size };
    if (!Buffer.isBuffer(picture)) return { document: { ...file, file_name: name, mime_type: type || undefined } };
    // Only the largest size can be fetched, and it is not the last.
    const thumbnail = (width: number) => ({ file_id: 'thumbnail', file_unique_id: 'thumbnail', width, height: width });
    return { photo: [thumbnail(90), { ...file, width: 1280, height: 800 }, thumbnail(320)] };
  }

  repeat({ chat, raw }: Posted, edit?: object): void {
    const kind = chat === CHATS.channel ? 'channel_post' : 'message';
    this.push(edit ? { [`edited_${kind}`]: { ...raw, ...edit } } : { [kind]: raw });
  }

  forward({ raw }: { raw: any }, options?: PostOptions): Posted {
    const origin = raw.from
      ? { type: 'user', sender_user: raw.from }
      : { type: 'channel', chat: raw.chat, message_id: raw.message_id };
    const extra = { photo: raw.photo, caption: raw.caption, text: raw.text, forward_origin: origin, ...options?.extra };
    return this.post({ ...options, extra: JSON.parse(JSON.stringify(extra)) });
  }

  /** Repeats a channel's post in its discussion group. */
  mirror(post: { raw: any }): Posted {
    const from = { id: 777_000, is_bot: false, first_name: 'Telegram' };
    return this.forward(post, { extra: { is_automatic_forward: true, sender_chat: post.raw.chat, from } });
  }

  /** Telegram tells no bot of a deletion. */
  remove({ id }: Pick<Posted, 'id'>): void {
    this.#removed.add(id);
  }

  changeMembership(chat: string, from: string, to: string): void {
    const member = (status: string) => ({ user: BOT, status });
    const by = { id: Number(USERS.moderator), is_bot: false, first_name: 'User' };
    const change = {
      chat: describeChat(chat),
      from: by,
      date: 1,
      old_chat_member: member(from),
      new_chat_member: member(to),
    };
    this.push({ my_chat_member: change });
  }

  command(name: string, options?: PostOptions): Promise<BotMessage> {
    return this.ask({ ...options, text: `/${name}@${BOT.username}` });
  }

  /** Resolves to the alert's text, or the link that the press opens. */
  async pressData({ raw }: { raw: any }, data: string, user = USERS.poster): Promise<string | undefined> {
    const id = String(++this.#lastId);
    const answered = once(this, `answer ${id}`);
    this.push({
      callback_query: { id, from: { id: Number(user), is_bot: false }, chat_instance: '1', message: raw, data },
    });
    const [{ text, url }] = await answered;
    return text ?? url;
  }

  followLink(url: string, user: string): Promise<BotMessage> {
    return this.ask({ user, direct: true, text: `/start ${new URL(url).searchParams.get('start')}` });
  }

  async flush(): Promise<void> {
    await this.until(() => this.backlog === 0);
  }

  protected findViolations = findTelegramViolations;

  protected describe(_method: string, path: string, fields: Record<string, string> | null, json: any) {
    const parsed = Object.entries(fields ?? {}).map(([name, value]) => [
      name,
      TEXT_FIELDS.includes(name) ? value : JSON.parse(value),
    ]);
    return { name: path.split('/').at(-1)!, body: json ?? Object.fromEntries(parsed) };
  }

  protected handle(request: Request, http: IncomingMessage, response: ServerResponse): Answer | Promise<Answer> {
    const { name, body } = request;
    if (!http.url!.startsWith(`/bot${this.token}/`)) return refuse(401, 'Unauthorized');
    if (name.startsWith('send')) return this.#send(request);
    if (name.startsWith('edit') || name === 'deleteMessage') return this.#change(request);
    switch (name) {
      case 'getUpdates':
        return this.#poll(body, response);
      case 'getMe':
        return ok({ ...BOT, can_read_all_group_messages: !this.privacyMode });
      case 'getFile':
        if (!this.#files.has(body.file_id)) return refuse(400, 'Bad Request: invalid file_id');
        if (!this.remembers) this.#files.delete(body.file_id);
        return ok({ file_id: body.file_id, file_path: `files/${body.file_id}` });
      case 'getChatMember':
        return ok({ status: this.admins.has(String(body.user_id)) ? 'administrator' : 'member' });
      case 'answerCallbackQuery':
        if (!this.emit(`answer ${body.callback_query_id}`, body)) this.violations.push('a press was answered twice');
        return ok(true);
      default:
        return ok(true);
    }
  }

  async #poll({ offset = 0, timeout = 0 }, response: ServerResponse): Promise<Answer> {
    this.#updates = this.#updates.filter((update) => update.update_id >= offset);
    this.emit('change');
    if (this.#updates.length === 0 && timeout > 0) {
      await new Promise<void>((resolve) => {
        const end = () => resolve((clearTimeout(timer), void this.off('update', end)));
        const timer = setTimeout(end, timeout * 1000);
        this.on('update', end);
        response.on('close', end);
      });
    }
    return ok(this.#updates.slice(0, 100));
  }

  #send(request: Request): Answer {
    const { chat_id: chatId, reply_parameters: reply, message_thread_id: thread } = request.body;
    const [chat, replyTo] = [String(chatId), reply && String(reply.message_id)];
    if (this.#removed.has(replyTo)) return refuse(400, 'Bad Request: message to be replied not found');
    if (thread && chat !== CHATS.forum) return refuse(400, 'Bad Request: message thread not found');

    const id = ++this.#lastId;
    const raw = {
      message_id: id,
      date: Math.floor(Date.now() / 1000),
      chat: describeChat(chat),
      ...(chat === CHATS.channel ? { sender_chat: describeChat(chat) } : { from: BOT }),
      ...(thread && { message_thread_id: thread, is_topic_message: true }),
    };
    const message = {
      id: String(id),
      chat,
      replyTo,
      onlyFor: chatId > 0 ? chat : undefined,
      edits: 0,
      deleted: false,
      raw,
    } as BotMessage;
    this.#fill(message, request);
    this.addMessage(message);
    return ok(raw);
  }

  #change(request: Request): Answer {
    const { chat_id: chat, message_id: id } = request.body;
    const message = this.messages.find((found) => found.id === String(id) && found.chat === String(chat));
    if (!message || message.deleted) return refuse(400, 'Bad Request: message to edit not found');
    if (request.name === 'deleteMessage') return ok((message.deleted = true));

    const before = JSON.stringify([message.text, message.buttons]);
    this.#fill(message, request);
    if (before === JSON.stringify([message.text, message.buttons]))
      return refuse(400, 'Bad Request: message is not modified');
    message.edits++;
    return ok(message.raw);
  }

  #fill(message: BotMessage, { name, body, uploads: [file] }: Request): void {
    const { text, caption, has_spoiler: spoiler = false } = body.media ?? body;
    const buttons = (body.reply_markup?.inline_keyboard ?? []).map((row: any) =>
      row.map((key: any) => ({ label: key.text, data: key.callback_data, url: key.url, copy: key.copy_text?.text })),
    );
    // A form's line ends arrive as CRLF, and Telegram drops the CR.
    Object.assign(message, { text: (text ?? caption).replaceAll('\r', ''), buttons, file, spoiler });
    const media = file && this.remembers && this.media(name === 'sendDocument' ? file : file.bytes);
    Object.assign(message.raw, media, { [text ? 'text' : 'caption']: stripHtml(message.text) });
  }
}
