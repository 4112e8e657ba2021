import {
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  ApplicationIntegrationType as Installation,
  InteractionContextType as Where,
  PermissionFlagsBits,
  PermissionsBitField,
  type APIApplicationCommandSubcommandOption,
  type RESTPutAPIApplicationCommandsJSONBody,
  Routes,
} from 'discord.js';
import type { AdapterOptions } from '../chat/adapter.ts';
import { backOff, pause } from '../tasks/waiting.ts';
import { type DiscordApi, RefusalError } from './api.ts';

/** No Embed Links: the board is an attachment, and the links are buttons. */
const PERMISSIONS = new PermissionsBitField([
  'ViewChannel',
  'SendMessages',
  'SendMessagesInThreads',
  'AttachFiles',
  'ReadMessageHistory',
]);

const ANYWHERE = {
  integration_types: [Installation.GuildInstall, Installation.UserInstall],
  contexts: [Where.Guild, Where.BotDM, Where.PrivateChannel],
};

const COMMANDS: RESTPutAPIApplicationCommandsJSONBody = [
  {
    name: 'scan',
    description: 'Turn a picture of a chess board into a FEN',
    options: [
      makeScanSubcommand('auto', 'Read a chess board, and work out whose side it is'),
      makeScanSubcommand('white', "Read a chess board from White's side, with White to move"),
      makeScanSubcommand('black', "Read a chess board from Black's side, with Black to move"),
    ],
    ...ANYWHERE,
  },
  { name: 'Scan chess position', type: ApplicationCommandType.Message, ...ANYWHERE },
  { name: 'help', description: 'How to have a chess board read', ...ANYWHERE },
  {
    name: 'settings',
    description: 'Choose where I scan, and whether I give engine hints',
    default_member_permissions: String(PermissionFlagsBits.ManageMessages),
    integration_types: [Installation.GuildInstall],
    contexts: [Where.Guild, Where.BotDM],
  },
];

export async function registerCommands(
  { log, stopping }: AdapterOptions,
  api: DiscordApi,
  application: string,
): Promise<void> {
  for (let failures = 1; !stopping.aborted; failures++) {
    try {
      return await api.call('put', Routes.applicationCommands(application), { body: COMMANDS });
    } catch (error) {
      log.warn('Discord: the slash commands were not registered', error);
      if (error instanceof RefusalError) return;
      await pause(backOff(failures), stopping);
    }
  }
}

export function makeInviteLink(applicationId: string): string {
  const query = `client_id=${applicationId}&scope=bot+applications.commands&permissions=${PERMISSIONS.bitfield}`;
  return `https://discord.com/oauth2/authorize?${query}`;
}

function makeScanSubcommand(name: string, description: string): APIApplicationCommandSubcommandOption {
  return {
    type: OptionType.Subcommand,
    name,
    description,
    options: [
      { type: OptionType.Attachment, name: 'image', description: "The picture. Without one, this channel's newest" },
      { type: OptionType.Boolean, name: 'private', description: 'Show the answer to you alone' },
    ],
  };
}
