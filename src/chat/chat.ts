import type { Space } from '../store/records.ts';
import { nameChat } from './allowances.ts';
import { followDeletion } from './answers.ts';
import { handlePress } from './buttons.ts';
import { type Context, type Services, createContext } from './context.ts';
import type { ChatEvent, Command, Message, Place, Press } from './events.ts';
import { DeliveryError, hasFault, nameMessage } from './events.ts';
import { type Job, planMessage } from './messages.ts';
import type { Reply } from './reply.ts';
import { scan } from './scanning.ts';
import { showSettings } from './settings.ts';
import { WENT_WRONG, describeFault, describePrivacyMode, makeHelp, slowDown } from './wording.ts';

/** Everything that both bots do. Adapters hand it events, and it responds through them. */
export class Chat {
  readonly #context: Context;

  constructor(services: Services) {
    this.#context = createContext(services);
  }

  async onMessage(message: Message): Promise<void> {
    const { allowances, handled } = this.#context;
    const job = planMessage(this.#context, message);
    if (!job) return;
    // An edit that adds a mention may still ask about a picture that we passed over.
    const key = `${nameChat(message)}:${message.post.id}`;
    if (handled.has(`asked ${key}`) || !handled.add(job.isAsked ? `asked ${key}` : key)) return;

    const wait = allowances.takeMessage(message);
    if (!wait) await this.#perform(message, job);
    else if (job.isAsked && !allowances.takeWarning(message)) await this.#tell(message, slowDown(wait));
  }

  async onCommand(command: Command): Promise<void> {
    const context = this.#context;
    const request = nameMessage(command.place, command.id);
    if (!context.handled.add(`command ${request}`)) return;
    const { side, isPrivate, listPosts } = command;
    const runs = {
      scan: () => scan(context, command, { request, isAsked: true, side, isPrivate, listPosts }),
      help: () => makeHelp(command),
      settings: () => showSettings(context, command),
    };
    const wait =
      command.name === 'scan' ? context.allowances.takeMessage(command) : context.allowances.takePress(command);
    await this.#perform(command, { isAsked: true, run: wait ? async () => slowDown(wait) : runs[command.name] });
  }

  async onPress(press: Press): Promise<void> {
    const wait = this.#context.allowances.takePress(press);
    const run = async (): Promise<Reply | void> => (wait ? slowDown(wait) : handlePress(this.#context, press));
    await this.#perform(press, { isAsked: true, run });
  }

  onDeletion(place: Pick<Place, 'bot' | 'chat'>, id: string, remove: (id: string) => Promise<void>): Promise<void> {
    return followDeletion(this.#context, place, id, remove);
  }

  /** For a bot that has joined a group whose pictures the platform hides from it. */
  async onBlindJoin(event: ChatEvent): Promise<void> {
    if (!this.#context.handled.add(`join ${nameChat(event)}`)) return;
    await this.#tell(event, {
      lines: [['I turn pictures of chess boards into FENs.'], describePrivacyMode(event.platform)],
    });
  }

  onLeave(space: Space): void {
    this.#context.store.removeSpace(space);
  }

  /** Forgets the spaces that the bot left while it was not running. */
  onMemberships(bot: string, isMember: (space: string) => boolean): void {
    for (const space of this.#context.store.listSpacesWithSettings(bot)) {
      if (!isMember(space)) this.onLeave({ bot, space });
    }
  }

  onNewId(space: Space, newSpace: string): void {
    this.#context.store.moveSettings(space, newSpace);
    this.onLeave(space);
  }

  async #perform(event: ChatEvent, job: Job): Promise<void> {
    let remark: Reply | null | void;
    try {
      remark = await job.run();
    } catch (error) {
      this.#recordFault(event, error);
      remark = error instanceof DeliveryError ? describeFault(error.fault, event.platform) : WENT_WRONG;
    }
    if (remark && job.isAsked) await this.#tell(event, remark);
  }

  /** A refused note is not repeated: the actor hears once, directly, what permission is missing. */
  async #tell(event: ChatEvent, remark: Reply): Promise<void> {
    const { responder, platform } = event;
    try {
      await responder.tell(remark);
    } catch (error) {
      this.#recordFault(event, error);
      if (!hasFault(error, 'forbidden')) return;
      await responder
        .tellDirectly?.(describeFault('forbidden', platform)!)
        .catch((refusal: unknown) => this.#context.log.warn(`${platform.name}: a direct message failed`, refusal));
    }
  }

  #recordFault(event: ChatEvent, error: unknown): void {
    const { log, muted } = this.#context;
    const where = `${event.platform.name}, chat ${event.place.chat}`;
    if (!(error instanceof DeliveryError)) log.error(`${where}: an event failed`, error);
    else if (error.fault === 'forbidden') {
      // A command or a button needs other permissions than a reply to a message does.
      if (!('post' in event) || muted.add(nameChat(event))) log.warn(`${where}: a permission is missing`, error);
    } else if (error.fault !== 'gone') log.warn(`${where}: a reply failed`, error);
  }
}
