import type { APIButtonComponent, APIModalInteractionResponseCallbackData, RawFile } from 'discord.js';
import { ButtonStyle, ComponentType, TextInputStyle, bold, inlineCode, spoiler } from 'discord.js';
import type { Form } from '../chat/events.ts';
import { type Button, type Markup, type Reply, makeText } from '../chat/reply.ts';

export interface Payload {
  body: Record<string, unknown>;
  files: RawFile[];
}

const MARKDOWN: Markup = {
  text: (text) => text.replace(/[\\*_~`|<>[\]#]/g, '\\$&'),
  bold: (text) => bold(MARKDOWN.text(text)),
  code: inlineCode,
  spoiler,
};

/** Fits new messages and edits alike: an edit must repeat `allowed_mentions`, and keeps only the files it lists. */
export function makePayload(reply: Reply, extra: Record<string, unknown> = {}): Payload {
  const files = reply.file ? [{ ...reply.file, name: `${reply.spoiler ? 'SPOILER_' : ''}${reply.file.name}` }] : [];
  return {
    body: {
      content: makeText(reply, MARKDOWN),
      components: (reply.buttons ?? []).map((row) => ({
        type: ComponentType.ActionRow,
        components: row.map(makeButton),
      })),
      attachments: files.map(({ name, description }, index) => ({ id: String(index), filename: name, description })),
      allowed_mentions: { parse: [], replied_user: false },
      ...extra,
    },
    files: files.map(({ kind, name, bytes }) => ({
      name,
      data: bytes,
      contentType: kind === 'picture' ? 'image/png' : 'application/x-chess-pgn',
    })),
  };
}

export function makeModal(customId: string, form: Form): APIModalInteractionResponseCallbackData {
  const { title, label, description, placeholder, maxLength } = form;
  const input = { custom_id: 'text', style: TextInputStyle.Short, placeholder, max_length: maxLength, required: true };
  return {
    custom_id: customId,
    title,
    components: [
      { type: ComponentType.Label, label, description, component: { type: ComponentType.TextInput, ...input } },
    ],
  };
}

function makeButton(button: Button): APIButtonComponent {
  const common = { type: ComponentType.Button, label: button.label } as const;
  return button.kind === 'link'
    ? { ...common, style: ButtonStyle.Link, url: button.url }
    : { ...common, style: ButtonStyle.Secondary, custom_id: button.data };
}
