import type { Colour } from '../position/board.ts';
import type { Space } from '../store/records.ts';
import type { Reply } from './reply.ts';

export interface Platform {
  name: 'Discord' | 'Telegram';
  /** How users mention the bot. */
  handle: string;
  /** Whether the platform withholds ordinary pictures here: no Message Content intent, or privacy mode. */
  hidesPictures(place: Place): Promise<boolean>;
}

export interface Place extends Space {
  /** The channel or topic that has settings of its own; a thread's is its parent. */
  channel: string | null;
  /** Where the messages are: a channel, thread or chat. */
  chat: string;
  /** One person and the bot. */
  isPrivate: boolean;
}

/** The level that a setting or a moderator's power applies to. */
export type Scope = 'space' | 'channel';

export interface Actor {
  id: string;
  moderates(scope: Scope): Promise<boolean>;
}

export interface Picture {
  /** False for a web page's preview or a file of another kind, which is read only on request. */
  isEvident: boolean;
  spoiler: boolean;
  /** In bytes, as the platform states it. */
  size?: number;
  /** Words sent with this picture alone, as in an album. */
  caption?: string;
  /** Rejects with a `ScanError`. */
  download(): Promise<Uint8Array>;
}

/** A message that may hold pictures. */
export interface Post {
  /** Null unless it is a message of this chat, as for a picture attached to a command. */
  id: string | null;
  author: string;
  /** Without the bot's own name. */
  text: string;
  pictures: Picture[];
  isFromUs: boolean;
  /** Sent by the bot, or a copy of what it sent. */
  isOurs: boolean;
}

/** The ways to respond to one event. Each rejects with a `DeliveryError`. */
export interface Responder {
  /** Whether a reply can be shown to the actor alone. */
  canWhisper: boolean;
  /** Announces slow work, and what will follow it. */
  expect?(next: 'reply' | 'whisper' | 'edit'): void;
  /** Resolves to the new message's id. */
  reply(reply: Reply): Promise<string>;
  /** Tells the actor something, as quietly as the platform allows. */
  tell(reply: Reply): Promise<void>;
  /** Reaches the actor when the bot may not speak where the event happened. */
  tellDirectly?(reply: Reply): Promise<void>;
  edit(messageId: string, reply: Reply): Promise<void>;
}

export interface ChatEvent {
  platform: Platform;
  place: Place;
  actor: Actor;
  responder: Responder;
}

export interface Message extends ChatEvent {
  post: Post & { id: string };
  repliedTo: Post | null;
  mentionsUs: boolean;
  /** In milliseconds. An edit keeps it. */
  postedAt: number;
  isEdit: boolean;
  isForward: boolean;
  /** For a channel's post repeated in its discussion group: the original, as `chat:id`. */
  mirrorOf?: string;
}

/** A command that the platform has already parsed. */
export interface Command extends ChatEvent {
  id: string;
  name: 'scan' | 'help' | 'settings';
  side?: Colour;
  isPrivate?: boolean;
  /** Where the picture may be, best first. */
  listPosts(): Promise<Post[]>;
}

export interface Press extends ChatEvent {
  data: string;
  messageId: string;
  /** What was typed into the form that this button opened. */
  typed?: string;
  /** Opens a form that comes back as a press with the same data. */
  openForm?(form: Form): Promise<void>;
  removeMessage(): Promise<void>;
}

export interface Form {
  title: string;
  label: string;
  description: string;
  placeholder: string;
  maxLength: number;
}

export type DeliveryFault =
  | 'forbidden'
  /** The message or chat no longer exists. */
  | 'gone'
  | 'archived'
  | 'too-old'
  /** The request went out and nothing came back: saying more could double the reply. */
  | 'unconfirmed'
  | 'failed';

/** The platform did not do as asked. The message is for the log, and holds no token, link or user's text. */
export class DeliveryError extends Error {
  override readonly name = 'DeliveryError';
  readonly fault: DeliveryFault;

  constructor(fault: DeliveryFault, message: string) {
    super(message);
    this.fault = fault;
  }
}

export function hasFault(error: unknown, ...faults: DeliveryFault[]): boolean {
  return error instanceof DeliveryError && faults.includes(error.fault);
}

export function nameMessage({ chat }: Pick<Place, 'chat'>, id: string): string {
  return `${chat}:${id}`;
}

export function idOfMessage(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1);
}
