import { type Button, type Markup, type Reply, makeText, shorten } from '../chat/reply.ts';
import type { Call } from './api.ts';

const MAX_ALERT_LENGTH = 200;

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
const inTag =
  (tag: string) =>
  (text: string): string =>
    `<${tag}>${escape(text)}</${tag}>`;

const HTML: Markup = {
  text: escape,
  bold: inTag('b'),
  code: inTag('code'),
  spoiler: (line) => `<tg-spoiler>${line}</tg-spoiler>`,
};
/** Telegram does not hide code inside a spoiler. */
const HIDDEN_HTML: Markup = { ...HTML, code: escape };
const PLAIN: Markup = { text: String, bold: String, code: String, spoiler: String };

export function makeSend(reply: Reply, username: string, where: Record<string, unknown>): Call {
  const { file } = reply;
  const fields = { ...where, reply_markup: makeKeyboard(reply, username) };
  if (!file) return { method: 'sendMessage', fields: { ...fields, ...makeTextFields(reply) } };

  const isPicture = file.kind === 'picture';
  return {
    method: isPicture ? 'sendPhoto' : 'sendDocument',
    fields: { ...fields, ...makeCaptionFields(reply) },
    upload: { field: isPicture ? 'photo' : 'document', ...file },
  };
}

/** An edit drops the caption and the keyboard unless it repeats them. */
export function makeEdit(reply: Reply, username: string, messageId: number): Call {
  const fields = { message_id: messageId, reply_markup: makeKeyboard(reply, username) };
  if (!reply.file) return { method: 'editMessageText', fields: { ...fields, ...makeTextFields(reply) } };
  return {
    method: 'editMessageMedia',
    fields: { ...fields, media: { type: 'photo', media: 'attach://board', ...makeCaptionFields(reply) } },
    upload: { field: 'board', ...reply.file },
  };
}

/** The answer to a press: an alert that only the presser sees, or a jump to our private chat. */
export function makeAlertFields(reply: Reply, username: string): Record<string, unknown> {
  const button = reply.buttons?.flat().find(({ kind }) => kind === 'private');
  if (button) return makeTarget(button, username);
  return { text: shorten(makeText(reply, PLAIN), MAX_ALERT_LENGTH), show_alert: true };
}

function makeHtml(reply: Reply): string {
  return makeText(reply, reply.spoiler ? HIDDEN_HTML : HTML);
}

function makeTextFields(reply: Reply): Record<string, unknown> {
  return { text: makeHtml(reply), parse_mode: 'HTML', link_preview_options: { is_disabled: true } };
}

function makeCaptionFields(reply: Reply): Record<string, unknown> {
  return { caption: makeHtml(reply), parse_mode: 'HTML', has_spoiler: reply.spoiler || undefined };
}

function makeKeyboard({ buttons }: Reply, username: string): object | undefined {
  const rows = buttons?.map((row) => row.map((button) => ({ text: button.label, ...makeTarget(button, username) })));
  return rows && { inline_keyboard: rows };
}

function makeTarget(button: Button, username: string): Record<string, unknown> {
  switch (button.kind) {
    case 'link':
      return { url: button.url };
    case 'action':
      return { callback_data: button.data };
    case 'copy':
      return { copy_text: { text: button.text } };
    case 'private':
      return { url: `https://t.me/${username}?start=${button.data}` };
  }
}
