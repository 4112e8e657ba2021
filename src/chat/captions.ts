import { COLOURS, type Colour } from '../position/board.ts';

/** Longer than any message on either platform. */
const MAX_LENGTH = 4096;

/** A language's colours, and its phrases that give the move to `@`. Written without accents or apostrophes. */
const LANGUAGES: (Record<Colour, string> & { phrases: string[] })[] = [
  {
    white: 'white',
    black: 'black',
    phrases: [
      '@ (?:is )?to (?:move|play|mate|win|draw)',
      '@ ?s (?:turn|to move|to play)',
      '@ ?s move(?! was| is| [kqrbn]?x?[a-h])',
      '@ (?:moves|plays) (?:first|and)',
      '@ (?:check)?mates in',
      '(?:move|play) for @',
    ],
  },
  {
    white: 'бел(?:ые|ых|ыми)',
    black: 'черн(?:ые|ых|ыми)',
    phrases: ['(?<!последнии )ход (?:за )?@', '(?:ходят|начинают) @', '@ (?:начинают|ходят|ставят мат|дают мат)'],
  },
  {
    white: 'blancas',
    black: 'negras',
    phrases: ['(?:juegan|mueven|turno de|toca a) (?:las )?@', '@ (?:juegan|mueven|dan mate)'],
  },
  {
    white: 'brancas',
    black: '(?:pretas|negras)',
    phrases: ['(?:jogam|vez d[ae]s?) (?:as )?@', '@ (?:jogam|a jogar|dao mate)'],
  },
  {
    white: 'weiss',
    black: 'schwarz',
    phrases: [
      '@ (?:ist )?(?:am zuge?|dran)',
      '@ (?:zieht (?:und|an)|setzt matt)',
      '@ zieht(?= [|]|$)',
      'am zuge? (?:ist )?@',
    ],
  },
  {
    white: 'blancs',
    black: 'noirs',
    phrases: ['(?:trait|tour) (?:aux|des) @', '@ (?:jouent|au trait|ont le trait|de jouer|font mat|matent)'],
  },
];

const TURN_PHRASES = COLOURS.map((colour) => {
  const phrases = LANGUAGES.flatMap((language) =>
    language.phrases.map((phrase) => phrase.replace('@', language[colour])),
  );
  return { colour, pattern: wholeWords(phrases) };
});
const COLOUR_WORDS = COLOURS.map((colour) => ({
  colour,
  pattern: wholeWords(LANGUAGES.map((language) => language[colour])),
}));

/** The side to move by words such as "Black to play and win". Undefined if they name neither side, or both. */
export function findTurn(text: string): Colour | undefined {
  return findOnlyColour(TURN_PHRASES, normalise(text));
}

/** The colour named in a request, as in "/scan black". One that only gives the turn does not count. */
export function findSide(text: string): Colour | undefined {
  const rest = TURN_PHRASES.reduce((words, { pattern }) => words.replace(pattern, ''), normalise(text));
  return findOnlyColour(COLOUR_WORDS, rest);
}

function findOnlyColour(patterns: { colour: Colour; pattern: RegExp }[], words: string): Colour | undefined {
  const found = patterns.filter(({ pattern }) => words.search(pattern) >= 0);
  return found.length === 1 ? found[0].colour : undefined;
}

function wholeWords(alternatives: string[]): RegExp {
  return new RegExp(`(?<![^ ])(?:${alternatives.join('|')})(?![^ ])`, 'g');
}

/** Lower-case words between single spaces. A bar stands for the end of a sentence, which no phrase crosses. */
function normalise(text: string): string {
  return text
    .slice(0, MAX_LENGTH)
    .replace(/https?:\/\/\S+/g, ' ')
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, (gap) => (/[.,;!?\n]/.test(gap) ? ' | ' : ' '))
    .replace(/^[ |]+|[ |]+$/g, '');
}
