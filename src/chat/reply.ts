export type Span = string | { bold: string } | { code: string };
export type Line = Span[];

export type Button = { label: string } & (
  | { kind: 'link'; url: string }
  | { kind: 'action'; data: string }
  /** Copies `text` where a platform can, and acts on `data` elsewhere. */
  | { kind: 'copy'; data: string; text: string }
  /** Acts on `data` where only the presser sees the result. */
  | { kind: 'private'; data: string }
);

/** Anything that the bot says. Strings are plain text: adapters escape them. */
export interface Reply {
  lines: Line[];
  buttons?: Button[][];
  file?: { kind: 'picture' | 'document'; name: string; bytes: Uint8Array; description: string };
  /** Hides the lines and the picture. */
  spoiler?: boolean;
}

/** How a platform writes each kind of text. `spoiler` wraps a line that is already written. */
export type Markup = Record<'text' | 'bold' | 'code' | 'spoiler', (text: string) => string>;

export function note(...spans: Span[]): Reply {
  return { lines: [spans] };
}

export function makeText({ lines, spoiler }: Reply, markup: Markup): string {
  const write = (span: Span): string =>
    typeof span === 'string' ? markup.text(span) : 'bold' in span ? markup.bold(span.bold) : markup.code(span.code);
  const written = lines.map((line) => line.map(write).join(''));
  return (spoiler ? written.map(markup.spoiler) : written).join('\n');
}

export function shorten(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}
