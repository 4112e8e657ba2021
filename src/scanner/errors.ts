export const SCAN_ERROR_CODES = [
  'empty-file',
  'unsupported-image',
  'damaged-image',
  'too-large',
  'too-many-pixels',
  'busy',
  'timeout',
  'scan-failed',
  'unavailable',
] as const;
export type ScanErrorCode = (typeof SCAN_ERROR_CODES)[number];

/** A scan that gave no result. The message is fit to show to whoever sent the picture. */
export class ScanError extends Error {
  override readonly name = 'ScanError';
  readonly code: ScanErrorCode;

  constructor(code: ScanErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function tooLarge(maxBytes: number): ScanError {
  const megabytes = Number((maxBytes / 2 ** 20).toFixed(2));
  return new ScanError(
    'too-large',
    `This file is over the limit of ${megabytes} MB. Send a screenshot or a smaller copy.`,
  );
}

export function busy(): ScanError {
  return new ScanError('busy', 'I am busy with other pictures. Try again in a few seconds.');
}

/** Keeps the details of an unexpected fault out of the message; they stay in `cause` for the log. */
export function toScanError(error: unknown): ScanError {
  if (error instanceof ScanError) return error;
  const message = 'Something went wrong while I read this picture. Try again, or send a screenshot of it.';
  return new ScanError('scan-failed', message, { cause: error });
}
