import swagger from '@fastify/swagger';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { VERSION } from '../version.ts';

const PICTURE = { type: 'string', format: 'binary' };
/** Uploads are streamed and checked by their bytes, so no schema validates this part. */
const UPLOAD_BODY = {
  required: true,
  content: {
    'multipart/form-data': { schema: { type: 'object', required: ['file'], properties: { file: PICTURE } } },
    'application/octet-stream': { schema: PICTURE },
  },
};

/** Describes the routes registered after it, from the schemas that validate them. */
export async function describeApi(app: FastifyInstance, needsKey: boolean): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'fenlens', version: VERSION, description: 'Turns a picture of a chess board into a FEN.' },
      components: { securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } } },
      security: needsKey ? [{ apiKey: [] }] : [],
    },
    transform: jsonSchemaTransform,
    transformObject(document) {
      const api = 'openapiObject' in document ? document.openapiObject : document.swaggerObject;
      for (const path of Object.values(api.paths ?? {})) if (path?.post) path.post.requestBody = UPLOAD_BODY;
      return api;
    },
  });
  app.get('/openapi.json', { schema: { hide: true } }, () => app.swagger());
}
