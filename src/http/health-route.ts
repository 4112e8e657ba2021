import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { scannerInfoSchema } from '../scanner/schema.ts';
import type { Scanner } from '../scanner/types.ts';
import { VERSION } from '../version.ts';

const platformsSchema = z.record(z.string(), z.object({ ok: z.boolean(), detail: z.string() }));
export type PlatformStatuses = z.infer<typeof platformsSchema>;

const healthSchema = z.object({
  status: z.enum(['ok', 'degraded', 'down']).describe('`degraded`: a bot is not connected. `down`: nothing can scan.'),
  version: z.string(),
  ...scannerInfoSchema.partial().shape,
  platforms: platformsSchema,
  error: z.string().optional(),
});

export interface HealthSources {
  scanner: Scanner;
  platforms(): PlatformStatuses;
}

export const healthRoute: FastifyPluginAsyncZod<HealthSources> = async (app, sources) => {
  app.get(
    '/healthz',
    { schema: { summary: 'Report health', security: [], response: { 200: healthSchema, 503: healthSchema } } },
    async (_request, reply) => {
      const common = { version: VERSION, platforms: sources.platforms() };
      const info = await sources.scanner.info().catch(() => undefined);
      if (!info) return reply.code(503).send({ status: 'down', ...common, error: 'The scanner is not available.' });
      // Still 200 when a bot is down: a restart would not mend it, and would spend one of Discord's daily logins.
      const status = Object.values(common.platforms).every(({ ok }) => ok) ? 'ok' : 'degraded';
      return reply.send({ status, ...info, ...common });
    },
  );
};
