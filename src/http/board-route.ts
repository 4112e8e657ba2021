import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { parseFen } from '../position/fen.ts';
import { renderBoard } from '../render/render-board.ts';
import { busy } from '../scanner/errors.ts';
import { colourSchema, squareSchema } from '../scanner/schema.ts';
import { failureSchema } from './errors.ts';

/** Each drawing holds a megabyte until it is encoded. */
const MAX_DRAWINGS_AT_ONCE = 128;
const NOT_A_FEN = 'must be a FEN, such as 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1';

export const boardRoute: FastifyPluginAsyncZod = async (app) => {
  let drawing = 0;

  app.get(
    '/api/board.png',
    {
      schema: {
        summary: 'Draw a position',
        querystring: z.object({
          fen: z
            .string({ error: NOT_A_FEN })
            .refine((fen) => parseFen(fen) !== null, { error: NOT_A_FEN })
            .describe('The fields after the placement may be left off.'),
          bottom: colourSchema.default('white'),
          uncertain: z
            .string()
            .transform((list) => list.split(',').filter(Boolean))
            .pipe(z.array(squareSchema))
            .optional()
            .describe('Squares to mark as doubtful, separated by commas.'),
        }),
        response: {
          200: { content: { 'image/png': { schema: z.unknown() } } },
          '4xx': failureSchema,
          '5xx': failureSchema,
        },
      },
    },
    async (request, reply) => {
      if (drawing >= MAX_DRAWINGS_AT_ONCE) throw busy();
      drawing++;
      const png = await renderBoard(request.query.fen, request.query).finally(() => drawing--);
      return reply.type('image/png').header('cache-control', 'max-age=86400').send(png);
    },
  );
};
