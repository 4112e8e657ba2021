import type { FastifyRequest } from 'fastify';
import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Config } from '../config.ts';
import { OWNER_HEADER, colourSchema, scanOptionsSchema, scanResultSchema } from '../scanner/schema.ts';
import type { ScanOptions, ScanResult, Scanner } from '../scanner/types.ts';
import { identifyClient, isExposed } from './access.ts';
import { HttpError, failureSchema } from './errors.ts';
import { createUploadBudget } from './upload-budget.ts';
import { FORM_OVERHEAD, type Upload, isForm, readUpload } from './upload.ts';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set once the upload is read, so that a failure can name it too. */
    uploadName?: string;
  }
}

const plainFailureSchema = failureSchema.pick({ error: true });

export const scanRoutes: FastifyPluginAsyncZod<{ config: Config; scanner: Scanner }> = async (
  app,
  { config, scanner },
) => {
  const budget = createUploadBudget(Math.max(config.scanner.queueBytes, config.maxBytes + FORM_OVERHEAD));
  // A stranger could name a new owner for each scan, and so take every turn.
  const callersAreTrusted = config.http.apiKey !== undefined || !isExposed(config.http);

  // Whatever its content type claims, the body is left for `readUpload`.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));
  app.addHook('onRequest', async ({ raw }) => {
    // Fastify would refuse a malformed one.
    if (!isForm(raw)) delete raw.headers['content-type'];
  });

  async function scanUpload(
    request: FastifyRequest,
    chooseOptions: (upload: Upload) => ScanOptions,
  ): Promise<ScanResult> {
    const client = identifyClient(request);
    const owner = `http ${client} ${(callersAreTrusted && request.headers[OWNER_HEADER]) || ''}`;
    const claim = budget.open(client);
    try {
      const upload = await readUpload(request.raw, config.maxBytes, claim);
      request.uploadName = upload.name;
      return await scanner.scan(upload.bytes, { ...chooseOptions(upload), owner });
    } finally {
      claim.release();
    }
  }

  app.post(
    '/api/scan',
    {
      schema: {
        summary: 'Read every board in a picture',
        description: 'In a form, the hints may be fields as well.',
        querystring: scanOptionsSchema,
        response: {
          200: z.object({ file: z.string(), ...scanResultSchema.shape }),
          '4xx': failureSchema,
          '5xx': failureSchema,
        },
      },
    },
    async (request) => {
      const result = await scanUpload(request, ({ fields }) =>
        scanOptionsSchema.parse({ ...fields, ...request.query }),
      );
      return { file: request.uploadName!, ...result };
    },
  );

  app.post(
    '/api/detect/:bottom',
    {
      schema: {
        summary: "Read one board's placement, as the original Chess Scanner's API does",
        params: z.object({ bottom: colourSchema.describe('The colour at the bottom of the picture.') }),
        response: {
          200: z.object({ fen: z.string().describe('The placement field only.') }),
          '4xx': plainFailureSchema,
          '5xx': plainFailureSchema,
        },
      },
    },
    async (request) => {
      const [board] = (await scanUpload(request, () => request.params)).boards;
      if (!board) throw new HttpError(422, 'no-board', 'I found no chess board in this picture.');
      return { fen: board.fen.split(' ')[0] };
    },
  );
};
