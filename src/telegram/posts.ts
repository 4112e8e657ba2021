import type { File, Message } from 'telegraf/types';
import { looksLikeAnswer } from '../chat/answer-reply.ts';
import { download, mayBePicture } from '../chat/download.ts';
import type { Picture, Post } from '../chat/events.ts';
import { ScanError } from '../scanner/errors.ts';
import { MEGABYTE } from '../scanner/settings.ts';
import type { Link } from './link.ts';
import { findSender } from './places.ts';

type FileFacts = Pick<File, 'file_id' | 'file_size'>;

const TELEGRAM_MAX_BYTES = 20 * MEGABYTE;

/** One message, or an album's. */
export function makePost(link: Link, messages: Message[]): Post & { id: string } {
  const [first] = messages;
  const texts = messages.map((message) => stripOurName(link, findText(message)));
  const hasSeveralCaptions = texts.filter(Boolean).length > 1;
  const origin = 'forward_origin' in first ? first.forward_origin : undefined;
  const hasOurWords = looksLikeAnswer(texts[0]);
  // A channel's posts name no sender.
  const isFromUs = first.from?.id === link.me.id || (first.chat.type === 'channel' && !origin && hasOurWords);
  return {
    id: String(first.message_id),
    author: String(findSender(first)),
    text: texts.join('\n').trim(),
    pictures: messages.flatMap((message, index) => {
      const picture = makePicture(link, message);
      return picture ? [{ ...picture, caption: hasSeveralCaptions ? texts[index] : undefined }] : [];
    }),
    isFromUs,
    isOurs: isFromUs || hasOurWords || (origin?.type === 'user' && origin.sender_user.id === link.me.id),
  };
}

export function mentionsUs(link: Link, message: Message): boolean {
  const text = findText(message);
  return stripOurName(link, text) !== text;
}

/** Leaves `/scan` of `/scan@us`. A command for another bot keeps its name, and so is no command. */
function stripOurName({ me }: Link, text: string): string {
  return text.replace(new RegExp(`(?<=^|\\W|(?:^|\\s)/\\w{1,32})@${me.username}\\b`, 'gi'), '');
}

function findText(message: Message): string {
  return ('text' in message ? message.text : 'caption' in message && message.caption) || '';
}

function makePicture(link: Link, message: Message): Picture | null {
  const make = (file: FileFacts, isEvident: boolean): Picture => ({
    isEvident,
    spoiler: 'has_media_spoiler' in message && message.has_media_spoiler === true,
    // A larger file is refused in Telegram's name, without a download.
    size: file.file_size && file.file_size <= TELEGRAM_MAX_BYTES ? file.file_size : undefined,
    download: () => downloadFile(link, file),
  });
  if ('photo' in message) {
    const sizes = message.photo.toSorted((a, b) => b.width * b.height - a.width * a.height);
    return make(sizes[0], true);
  }
  if ('document' in message) {
    const { document } = message;
    // An animation sets `document` too, and is mostly a video that is named like a GIF.
    const isEvident =
      'animation' in message
        ? document.mime_type === 'image/gif'
        : mayBePicture(document.mime_type, document.file_name);
    return make(document, isEvident);
  }
  if ('video' in message) return make(message.video, false);
  return 'sticker' in message ? make(message.sticker, false) : null;
}

async function downloadFile({ api, apiUrl, maxBytes, abandoned }: Link, file: FileFacts): Promise<Uint8Array> {
  const tooBig = (): ScanError =>
    new ScanError('too-large', 'Telegram gives bots no file over 20 MB. Send it as a photo, or send a smaller copy.');
  if ((file.file_size ?? 0) > TELEGRAM_MAX_BYTES) throw tooBig();

  const { file_path: path = '' } = await api
    .call<File>({ method: 'getFile', fields: { file_id: file.file_id } })
    .catch((cause: Error) => {
      if (cause.message.includes('file is too big')) throw tooBig();
      throw new ScanError('unavailable', 'Telegram did not give me this picture. Send it again.', { cause });
    });
  const isTrusted = (url: URL): boolean => url.origin === new URL(apiUrl).origin;
  return download(api.makeFileAddress(path), { isTrusted, maxBytes, signal: abandoned });
}
