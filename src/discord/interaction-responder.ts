import type { APIInteraction, APIMessage, RawFile } from 'discord.js';
import { InteractionResponseType as ResponseType, MessageFlags, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Form, Responder } from '../chat/events.ts';
import type { Reply } from '../chat/reply.ts';
import { type DiscordApi, RefusalError } from './api.ts';
import { makeModal, makePayload } from './payloads.ts';

type Expectation = 'reply' | 'whisper' | 'edit';

const EPHEMERAL = { flags: MessageFlags.Ephemeral };

/** Uses the interaction's own token alone, so it works in servers that the bot has not joined. */
export class InteractionResponder implements Responder {
  readonly canWhisper = true;
  readonly #api: DiscordApi;
  readonly #interaction: APIInteraction;
  #deferral?: { next: Expectation; done: Promise<void> };

  constructor(api: DiscordApi, interaction: APIInteraction) {
    this.#api = api;
    this.#interaction = interaction;
  }

  /** Discord wants a first response within three seconds. The work runs while it is on its way. */
  expect(next: Expectation): void {
    const done =
      next === 'edit'
        ? this.#respond(ResponseType.DeferredMessageUpdate)
        : this.#respond(ResponseType.DeferredChannelMessageWithSource, next === 'whisper' ? EPHEMERAL : undefined);
    // Its failure surfaces in the call that follows.
    done.catch(() => {});
    this.#deferral = { next, done };
  }

  async reply(reply: Reply): Promise<string> {
    await this.#deferral?.done;
    return (await this.#api.call<APIMessage>('patch', this.#original, { ...makePayload(reply), auth: false })).id;
  }

  async tell(reply: Reply): Promise<void> {
    const { body, files } = makePayload(reply, EPHEMERAL);
    if (!this.#deferral) return this.#respond(ResponseType.ChannelMessageWithSource, body, files);
    if (this.#deferral.next !== 'edit') return void (await this.reply(reply));

    await this.#deferral.done;
    const { application_id: application, token } = this.#interaction;
    // A follow-up takes no nonce, so it is not repeated.
    await this.#api.callOnce('post', Routes.webhook(application, token), { body, files, auth: false });
  }

  /** After a deferred update, the "original" is the message that the button is on. */
  async edit(_messageId: string, reply: Reply): Promise<void> {
    await this.reply(reply);
  }

  async removeMessage(): Promise<void> {
    await this.#deferral?.done;
    await this.#api.call('delete', this.#original, { auth: false });
  }

  openForm(customId: string, form: Form): Promise<void> {
    return this.#respond(ResponseType.Modal, makeModal(customId, form));
  }

  get #original(): `/${string}` {
    return Routes.webhookMessage(this.#interaction.application_id, this.#interaction.token);
  }

  async #respond(type: ResponseType, data?: object, files?: RawFile[]): Promise<void> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    await this.#api.call('post', route, { body: { type, data }, files, auth: false }).catch((error: unknown) => {
      // An earlier try arrived after all.
      const isRepeat = RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
      if (!(error instanceof RefusalError && error.code === isRepeat)) throw error;
    });
  }
}
