import type { FastifyReply, FastifyRequest } from 'fastify';
import { hasZodFastifySchemaValidationErrors } from 'fastify-type-provider-zod';
import { ZodError, z } from 'zod';
import type { Logger } from '../log.ts';
import { ScanError, type ScanErrorCode } from '../scanner/errors.ts';

const SCAN_STATUSES: Record<ScanErrorCode, number> = {
  'empty-file': 400,
  'too-large': 413,
  'too-many-pixels': 413,
  'unsupported-image': 415,
  'damaged-image': 422,
  'scan-failed': 500,
  busy: 503,
  unavailable: 503,
  timeout: 504,
};
const BUSY_RETRY_SECONDS = 2;

export const failureSchema = z.object({
  file: z.string().optional(),
  error: z.string().describe('A sentence that is fit to show to the user.'),
  code: z.string(),
});

export class HttpError extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function badRequest(message: string): HttpError {
  return new HttpError(400, 'bad-request', message);
}

/** Answers every failure as `{error, code}`, and never with the details of a fault. */
export function createErrorHandler(
  log: Logger,
): (error: unknown, request: FastifyRequest, reply: FastifyReply) => void {
  return (error, request, reply) => {
    const known = classify(error);
    if (!known) log.error(`${request.method} ${request.routeOptions.url} failed`, error);
    const { status, code, message } = known ?? new HttpError(500, 'internal', 'Something went wrong on the server.');
    if (status === 503) reply.header('retry-after', BUSY_RETRY_SECONDS);
    // A client that is still sending would otherwise never get to read this answer.
    request.raw.resume();
    reply.code(status).send({ file: request.uploadName, error: message, code });
  };
}

function classify(error: unknown): HttpError | undefined {
  if (error instanceof HttpError) return error;
  if (error instanceof ScanError) return new HttpError(SCAN_STATUSES[error.code], error.code, error.message);
  if (error instanceof ZodError) {
    return badRequest(error.issues.map(({ path, message }) => `"${String(path[0])}" ${message}.`).join(' '));
  }
  if (hasZodFastifySchemaValidationErrors(error)) {
    return badRequest(
      error.validation.map(({ instancePath, message }) => `"${instancePath.split('/')[1]}" ${message}.`).join(' '),
    );
  }
  const { statusCode } = error as { statusCode?: number };
  if (statusCode && statusCode < 500) {
    return new HttpError(statusCode, 'bad-request', 'This request is malformed. Check its address and content type.');
  }
  return undefined;
}
