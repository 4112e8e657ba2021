import type { FastifyInstance } from 'fastify';
import { HttpError } from './errors.ts';

const POLL_MS = 25;

/** Makes `close` answer the requests in hand and then hang up, where it would wait for kept-alive connections. */
export function drainOnClose(app: FastifyInstance): void {
  let inHand = 0;
  let watch: NodeJS.Timeout | undefined;

  app.addHook('onRequest', async (_request, reply) => {
    inHand++;
    reply.raw.once('close', () => inHand--);
    if (watch) throw new HttpError(503, 'unavailable', 'This service is shutting down. Try again in a moment.');
  });
  app.addHook('preClose', async () => {
    watch = setInterval(() => inHand === 0 && app.server.closeAllConnections(), POLL_MS);
  });
  app.addHook('onClose', async () => clearInterval(watch));
}
