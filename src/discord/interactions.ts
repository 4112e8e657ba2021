import type {
  APIApplicationCommandInteraction,
  APIChatInputApplicationCommandInteractionData,
  APIInteraction,
  APIMessage,
  APIModalSubmission,
} from 'discord.js';
import {
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  ComponentType,
  InteractionContextType,
  InteractionType,
  MessageType,
  PermissionsBitField,
  Routes,
} from 'discord.js';
import { type ChatEvent, type Command, type Post, hasFault } from '../chat/events.ts';
import { COLOURS } from '../position/board.ts';
import { InteractionResponder } from './interaction-responder.ts';
import type { Link } from './link.ts';
import { makeActor, makePlace } from './places.ts';
import { makeAttachmentPicture, makePost } from './posts.ts';

type Wish = Pick<Command, 'name' | 'side' | 'isPrivate' | 'listPosts'>;

const HISTORY_LENGTH = 50;

/** Turns a command, button press or submitted form into the chat's event. */
export async function passInteraction(link: Link, interaction: APIInteraction): Promise<void> {
  if (interaction.type === InteractionType.Ping) return;
  const responder = new InteractionResponder(link.api, interaction);
  const event = makeEvent(link, interaction, responder);

  if (interaction.type === InteractionType.ApplicationCommand) {
    await link.chat.onCommand({ ...event, id: interaction.id, ...readWish(link, interaction, event) });
  } else if (interaction.type !== InteractionType.ApplicationCommandAutocomplete) {
    const data = interaction.data.custom_id;
    await link.chat.onPress({
      ...event,
      data,
      messageId: interaction.message?.id ?? '',
      typed: interaction.type === InteractionType.ModalSubmit ? readTyped(interaction.data) : undefined,
      openForm: (form) => responder.openForm(data, form),
      removeMessage: () => responder.removeMessage(),
    });
  }
}

function makeEvent(link: Link, interaction: APIInteraction, responder: InteractionResponder): ChatEvent {
  const { guild_id: guildId, member, user, context } = interaction;
  const channel = interaction.channel!;
  const parentId = 'parent_id' in channel ? channel.parent_id : null;
  const isPrivate = !guildId && context !== InteractionContextType.PrivateChannel;
  const place = makePlace(link, guildId, { id: channel.id, type: channel.type, parentId }, isPrivate);
  const permissions = new PermissionsBitField(BigInt(member?.permissions ?? 0));
  const actor = makeActor(link, place, (member?.user ?? user!).id, permissions);
  return { platform: link.platform, place, actor, responder };
}

function readWish(link: Link, interaction: APIApplicationCommandInteraction, event: ChatEvent): Wish {
  const { data } = interaction;
  if (data.type === ApplicationCommandType.Message) {
    return { name: 'scan', listPosts: async () => [makePost(link, data.resolved.messages[data.target_id])] };
  }
  if (data.name !== 'scan') return { name: data.name === 'settings' ? 'settings' : 'help', listPosts: async () => [] };

  const { options: [subcommand] = [], resolved } = data as APIChatInputApplicationCommandInteractionData;
  const options = (subcommand?.type === OptionType.Subcommand && subcommand.options) || [];
  const valueOf = (name: string): unknown => options.find((option) => option.name === name)?.value;
  const image = resolved?.attachments?.[String(valueOf('image'))];
  const pictures = image && [makeAttachmentPicture(link, image)];
  const attached = pictures && { id: null, author: event.actor.id, text: '', pictures, isFromUs: false, isOurs: false };
  return {
    name: 'scan',
    side: COLOURS.find((colour) => colour === subcommand?.name),
    isPrivate: valueOf('private') === true,
    listPosts: async () => (attached ? [attached] : listRecentPosts(link, interaction, event)),
  };
}

/** Newest first. */
async function listRecentPosts(link: Link, interaction: APIInteraction, { place }: ChatEvent): Promise<Post[]> {
  const owners = interaction.authorizing_integration_owners;
  const isGuest =
    ApplicationIntegrationType.UserInstall in owners && !(ApplicationIntegrationType.GuildInstall in owners);
  if (isGuest && !place.isPrivate) return [];

  const query = new URLSearchParams({ limit: String(HISTORY_LENGTH) });
  const messages = await link.api
    .call<APIMessage[]>('get', Routes.channelMessages(place.chat), { query })
    .catch((error: unknown) => (hasFault(error, 'gone') ? [] : Promise.reject(error)));
  const posts = messages.map((message) =>
    // A thread opens with a pointer to the message that it grew from, which is in the parent channel.
    message.type === MessageType.ThreadStarterMessage && message.referenced_message
      ? { ...makePost(link, message.referenced_message), id: null }
      : makePost(link, message),
  );
  return posts.filter((post) => !post.isOurs);
}

function readTyped({ components }: APIModalSubmission): string {
  const [first] = components;
  return first?.type === ComponentType.Label && 'value' in first.component ? String(first.component.value) : '';
}
