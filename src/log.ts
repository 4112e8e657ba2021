/** Each call writes one line. Of an error, only its message and its causes' are written. */
export interface Logger {
  info(message: string): void;
  warn(message: string, error?: unknown): void;
  error(message: string, error?: unknown): void;
}

const MAX_CAUSES = 4;

/** Secrets that we are never told in advance, by where they sit in a URL. */
const SECRET_URL_PARTS = [
  /(?<=\/(?:webhooks|interactions)\/\d+\/)[^\s/]+/g, // Discord's interaction tokens
  /(?<=\/(?:ephemeral-)?attachments\/)\S+/g, // Discord's signed attachment links
  /(?<=\/bot)\d+(?::|%3A)[\w-]+/gi, // Telegram's tokens
  /(?<=:\/\/)[^\s/@]+(?=@)/g, // user and password
];

export function createLogger(
  secrets: readonly (string | undefined)[],
  write: (line: string) => void = console.log,
): Logger {
  const known = secrets.flatMap((secret) => (secret ? [secret, encodeURIComponent(secret)] : []));
  const writer =
    (level: string) =>
    (message: string, error?: unknown): void => {
      let text = error === undefined ? message : `${message}: ${describeError(error)}`;
      for (const secret of [...known, ...SECRET_URL_PARTS]) text = text.replaceAll(secret, '[redacted]');
      write(`${new Date().toISOString()} ${level} ${text.replace(/\p{Cc}+/gu, ' ')}`);
    };
  return { info: writer('info '), warn: writer('warn '), error: writer('error') };
}

/** An error's message followed by its causes'. Other fields are left out: they hold request bodies and URLs. */
export function describeError(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return String(error);
  const own = error.message || error.name;
  return error.cause === undefined || depth === MAX_CAUSES ? own : `${own} (${describeError(error.cause, depth + 1)})`;
}
