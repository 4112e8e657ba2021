import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import { ScanError, busy, tooLarge } from '../scanner/errors.ts';
import { badRequest } from './errors.ts';
import type { UploadClaim } from './upload-budget.ts';

export interface Upload {
  bytes: Buffer;
  name: string;
  /** The form's other fields. */
  fields: Record<string, string>;
}

/** Room for a form's boundaries, headers and other fields. */
export const FORM_OVERHEAD = 64 * 1024;
const UNNAMED = 'upload';

export function isForm({ headers }: IncomingMessage): boolean {
  return /^multipart\/form-data/i.test(headers['content-type'] ?? '');
}

/** Reads a form's `file` field or, for any other content type, the body itself. Nothing touches the disk. */
export async function readUpload(request: IncomingMessage, maxBytes: number, claim: UploadClaim): Promise<Upload> {
  const maxBodyBytes = maxBytes + (isForm(request) ? FORM_OVERHEAD : 0);
  if (Number(request.headers['content-length']) > maxBodyBytes) throw tooLarge(maxBytes);

  const chunks: Buffer[] = [];
  let length = 0;
  try {
    // The request has to outlive a refusal, since its socket carries the answer.
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      length += chunk.length;
      if (length > maxBodyBytes) throw tooLarge(maxBytes);
      if (!claim.grow(chunk.length)) throw busy();
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof ScanError ? error : badRequest('The upload broke off before its end.');
  }
  return isForm(request)
    ? parseForm(chunks, request.headers as BusboyHeaders)
    : { bytes: Buffer.concat(chunks), name: UNNAMED, fields: {} };
}

async function parseForm(body: Buffer[], headers: BusboyHeaders): Promise<Upload> {
  const fields = new Map<string, string>();
  const files: { name: string; chunks: Buffer[] }[] = [];
  try {
    const form = new Busboy({
      headers,
      isPartAFile: (field) => field === 'file',
      limits: { parts: 20, fieldSize: 100 },
    });
    form.on('field', (field, value) => value && fields.set(field, value));
    form.on('file', (_field, stream, name) => {
      const chunks: Buffer[] = [];
      files.push({ name: name || UNNAMED, chunks });
      stream.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', (error) => form.destroy(error));
    });
    await pipeline(Readable.from(body), form);
  } catch {
    throw badRequest('This is not a valid multipart form.');
  }
  if (files.length !== 1) throw badRequest('Send one picture, in the form field named "file".');
  return { bytes: Buffer.concat(files[0].chunks), name: files[0].name, fields: Object.fromEntries(fields) };
}
