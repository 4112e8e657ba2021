import type { ChatEvent, DeliveryFault, Platform } from './events.ts';
import { type Line, type Reply, note } from './reply.ts';

const FIX_EXAMPLES: Line = [
  { code: 'fix Ne4' },
  ' (capitals are White), ',
  { code: 'fix black queen d1, e4 empty' },
  ' or ',
  { code: 'fix castling Kq' },
];

export const HOW_TO_FIX = note('To correct the board, reply to it with ', ...FIX_EXAMPLES, '.');
export const FIX_NOT_UNDERSTOOD = note('I did not understand that, so I changed nothing. Try ', ...FIX_EXAMPLES, '.');
export const OUR_OWN_BOARD = note(
  'That is my own board. Correct it with its buttons, or reply to it with ',
  ...FIX_EXAMPLES,
  '.',
);
export const EXPIRED = note('Sorry, I no longer know this board: I keep them for 30 days. Send the picture again.');
export const UNKNOWN_BUTTON = note('Sorry, this button no longer works. Send the picture or the command again.');
export const NO_BOARD = note(
  'I found no chess board there. Send a screenshot, or a photo of a diagram, that shows all 64 squares. ' +
    'I cannot read real boards with standing pieces.',
);
export const PICTURE_DELETED = note('That picture was deleted before I could answer. Post it again to have it read.');
export const SCANNING_OFF = note(
  'Scanning is off here. Send me the picture in a private chat, or ask a moderator to change /settings.',
);
export const SCANNING_OFF_IN_PRIVATE = note('Scanning is off in this chat. Turn it on with /settings.');
export const HINTS_OFF = note('Engine help is off here. A moderator can turn it on with /settings.');
export const NO_ENGINE = note('This bot has no engine at present. Open the position on Lichess.');
export const NO_HINT = note('Hints need a legal position with a move to play. Correct the board first.');
export const NOT_YOURS_TO_DELETE = note('Only the poster, the person who asked and moderators can delete this answer.');
export const WENT_WRONG = note('Something went wrong on my side. Please try again.');

export function slowDown(seconds: number): Reply {
  return note(`That is more than I take at once. Try again in ${seconds === 1 ? 'a second' : `${seconds} seconds`}.`);
}

/** Null where nothing can or should be said. */
export function describeFault(fault: DeliveryFault, { name }: Platform): Reply | null {
  const permissions =
    name === 'Discord'
      ? 'View Channel, Send Messages, Send Messages in Threads, Attach Files and Read Message History'
      : 'permission to send messages, photos and files';
  const sentences: Record<DeliveryFault, string | null> = {
    forbidden: `I lack a permission in the chat where you asked. Ask a moderator to give me ${permissions}.`,
    archived: 'This thread is archived or locked, so I cannot change anything in it. Reopen it and try again.',
    'too-old': `${name} lets me delete a message only within 48 hours. An admin can still delete it.`,
    failed: `${name} had a fault while I was answering. If my answer does not show, please try again.`,
    gone: null,
    unconfirmed: null,
  };
  const sentence = sentences[fault];
  return sentence ? note(sentence) : null;
}

export async function describeNoPicture({ platform, place }: ChatEvent): Promise<Reply> {
  if (place.isPrivate)
    return note('I see no picture. Send me a screenshot or a photo of a chess board, or ask for /help.');
  if (platform.name === 'Telegram') {
    const command = { code: `/scan${platform.handle}` };
    return note('I see no picture. Reply to one with ', command, ', or send it to me in a private chat.');
  }
  const reason = (await platform.hidesPictures(place)) ? 'I cannot see other messages here' : 'I see no picture';
  return note(`${reason}. Attach one to /scan, or open a picture's menu and choose Apps › Scan chess position.`);
}

export function describePrivacyMode({ handle }: Platform): Line {
  return [
    "Telegram's privacy mode hides a group's photos from me. Make me an admin to have them read as they are posted, " +
      'or reply to a photo with ',
    { code: `/scan${handle}` },
    '.',
  ];
}

export async function makeHelp({ platform, place }: ChatEvent): Promise<Reply> {
  const isDiscord = platform.name === 'Discord';
  const asking: Line = isDiscord
    ? [
        { code: '/scan auto' },
        ` reads an attached picture or the newest one here. You can also mention ${platform.handle} in a reply to a ` +
          'picture, or choose Apps › Scan chess position in its menu.',
      ]
    : [{ code: '/scan' }, ' as a reply to a picture asks me to read it.'];
  const blindSpot: Line = isDiscord
    ? ['Here I see only pictures that are handed to me: use /scan with an image, or the menu.']
    : describePrivacyMode(platform);
  return {
    lines: [
      [{ bold: 'Post a picture of a chess board' }, ' and I answer with its FEN, a Lichess link and a redrawn board.'],
      asking,
      [
        { code: '/scan black' },
        ' or ',
        { code: '/scan white' },
        ' says whose side it is; "Black to move" sets the turn.',
      ],
      ['If I misread it, use the buttons, or reply with ', ...FIX_EXAMPLES, '.'],
      [{ code: '/settings' }, ' lets moderators choose where I scan and whether I give engine hints.'],
      ...((await platform.hidesPictures(place)) ? [blindSpot] : []),
    ],
  };
}
