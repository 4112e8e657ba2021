import { type APIAttachment, type APIEmbed, type APIMessage, EmbedType } from 'discord.js';
import { BOARD_FILE_NAME, looksLikeAnswer } from '../chat/answer-reply.ts';
import { download, mayBePicture } from '../chat/download.ts';
import type { Picture, Post } from '../chat/events.ts';
import type { Link } from './link.ts';

const SPOILER_FLAG = 8;
const OWN_ORIGINS = /^https:\/\/(cdn\.discordapp\.com|(media|images-ext-\d+)\.discordapp\.net)$/;

export function isTrustedAddress(url: URL, apiUrl: string): boolean {
  return OWN_ORIGINS.test(url.origin) || url.origin === new URL(apiUrl).origin;
}

/** A forward's pictures and words are in its snapshot. */
export function makePost(link: Link, message: APIMessage): Post & { id: string } {
  const parts = [message, ...(message.message_snapshots ?? []).map((snapshot) => snapshot.message)];
  const text = parts.map(({ content }) => content ?? '').join('\n');
  const attachments = parts.flatMap((part) => part.attachments ?? []);
  const hidesLink = text.split('||').some((piece, index) => index % 2 === 1 && /https?:\/\//.test(piece));
  const isFromUs = message.author.id === link.userId;
  const isOurFile = attachments.length > 0 && attachments.every(({ filename }) => filename.endsWith(BOARD_FILE_NAME));
  return {
    id: message.id,
    author: message.author.id,
    text: text.replace(/<@[!&]?\d+>/g, ' ').trim(),
    pictures: [
      ...attachments.map((attachment) => makeAttachmentPicture(link, attachment)),
      ...parts
        .flatMap((part) => part.embeds ?? [])
        .flatMap((embed) => makePreviewPicture(link, embed, hidesLink) ?? []),
    ],
    isFromUs,
    isOurs: isFromUs || isOurFile || looksLikeAnswer(text),
  };
}

export function makeAttachmentPicture(link: Link, attachment: APIAttachment): Picture {
  const { content_type: type, filename, flags = 0, size, url } = attachment;
  return {
    isEvident: mayBePicture(type, filename),
    spoiler: (flags & SPOILER_FLAG) !== 0 || filename.startsWith('SPOILER_'),
    size,
    download: () => downloadFrom(link, url),
  };
}

/** Only Discord's proxy is asked, never the site that a user named. */
function makePreviewPicture(link: Link, embed: APIEmbed, spoiler: boolean): Picture | null {
  const url = embed.image?.proxy_url ?? embed.thumbnail?.proxy_url;
  return url ? { isEvident: embed.type === EmbedType.Image, spoiler, download: () => downloadFrom(link, url) } : null;
}

function downloadFrom({ apiUrl, maxBytes, abandoned }: Link, address: string): Promise<Uint8Array> {
  return download(address, { isTrusted: (url) => isTrustedAddress(url, apiUrl), maxBytes, signal: abandoned });
}
