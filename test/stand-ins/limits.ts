import type { Request } from './stand-in.ts';

// The platforms' limits that their API descriptions leave out.

type Check = [broken: unknown, what: string];

const listBroken = (checks: Check[]) => checks.filter(([broken]) => broken).map(([, what]) => what);

export function findDiscordViolations({ name, body, uploads }: Request): string[] {
  const message = name.endsWith('/callback') ? body.data : body;
  if (message?.title) {
    return listBroken([
      [message.title.length > 45 || message.custom_id.length > 100, 'modal title or id too long'],
      [
        message.components.some((part: any) => part.type !== 18 || part.label.length > 45),
        'input without a fitting label',
      ],
    ]);
  }
  if (message?.content === undefined) return [];
  const rows = message.components.map((row: any) => row.components);
  const ids = rows.flat().flatMap((button: any) => button.custom_id ?? []);
  return listBroken([
    [message.content.length > 2000, 'content too long'],
    [message.allowed_mentions?.parse?.length !== 0 || message.allowed_mentions.replied_user, 'may ping'],
    [message.nonce?.length > 25, 'nonce too long'],
    [rows.length > 5 || rows.some((row: any) => row.length < 1 || row.length > 5), 'too many buttons'],
    [new Set(ids).size < ids.length || ids.some((id: string) => id.length > 100), 'custom_id repeated or too long'],
    [rows.flat().some((button: any) => button.label.length > 80 || button.url?.length > 512), 'label or URL too long'],
    [rows.flat().some((button: any) => !button.url === !button.custom_id), 'a button needs a URL or an id'],
    [message.attachments.length !== uploads.length, 'attachments do not match the files'],
    [uploads.some(({ bytes }) => bytes.length > 10 * 2 ** 20), 'upload too large'],
  ]);
}

export function findTelegramViolations({ name, body, uploads }: Request): string[] {
  const html = body.media?.caption ?? body.caption ?? (name === 'answerCallbackQuery' ? '' : body.text) ?? '';
  const buttons = body.reply_markup?.inline_keyboard.flat() ?? [];
  const starts = [body.url, ...buttons.map((button: any) => button.url)].filter((url) => url?.includes('t.me/'));
  return listBroken([
    [/<|>|&(?!lt;|gt;|amp;)/.test(html.replace(/<\/?(b|code|tg-spoiler)>/g, '')), 'unescaped HTML'],
    [/<tg-spoiler>[^\n]*<code>/.test(html), 'code in a spoiler'],
    [stripHtml(html).length > (body.text ? 4096 : 1024), 'text too long'],
    [name === 'answerCallbackQuery' && body.text?.length > 200, 'alert too long'],
    [buttons.some((button: any) => Buffer.byteLength(button.callback_data ?? '') > 64), 'callback_data too long'],
    [buttons.some((button: any) => button.copy_text?.text.length > 256), 'copy_text too long'],
    [buttons.some((button: any) => Object.keys(button).length !== 2), 'a button needs exactly one target'],
    [starts.some((url) => !/\?start=[\w-]{1,64}$/.test(url)), 'bad start link'],
    [body.media && body.media.media !== `attach://${uploads[0]?.field}`, 'media names no upload'],
  ]);
}

export function stripHtml(html: string): string {
  return html
    .replace(/<[^>]*>/g, '')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>')
    .replaceAll('&amp;', '&');
}
