import cors from '@fastify/cors';
import Fastify, { type FastifyInstance } from 'fastify';
import { serializerCompiler, validatorCompiler } from 'fastify-type-provider-zod';
import type { Config } from '../config.ts';
import type { Logger } from '../log.ts';
import type { Metrics } from '../service/metrics.ts';
import { createAccessCheck } from './access.ts';
import { boardRoute } from './board-route.ts';
import { drainOnClose } from './drain.ts';
import { HttpError, createErrorHandler } from './errors.ts';
import { type HealthSources, healthRoute } from './health-route.ts';
import { describeApi } from './openapi.ts';
import { pageRoutes } from './page-routes.ts';
import { scanRoutes } from './scan-routes.ts';

export interface ServerParts extends HealthSources {
  config: Config;
  metrics: Metrics;
  log: Logger;
}

/** For a request to arrive whole: enough for a large photo over a weak mobile link. */
const REQUEST_TIMEOUT_MS = 120_000;

export async function createServer({
  config,
  scanner,
  platforms,
  metrics,
  log,
}: ServerParts): Promise<FastifyInstance> {
  const handleError = createErrorHandler(log);
  const app = Fastify({
    requestTimeout: REQUEST_TIMEOUT_MS,
    trustProxy: config.http.trustedProxies ?? false,
    return503OnClosing: false,
    frameworkErrors: handleError,
    routerOptions: { ignoreTrailingSlash: true },
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(handleError);
  app.setNotFoundHandler(() => {
    throw new HttpError(
      404,
      'not-found',
      'There is nothing here for this method. The API is described at /openapi.json.',
    );
  });
  app.addHook('onResponse', async (request, reply) => metrics.countRequest(request.routeOptions.url, reply.statusCode));
  await app.register(cors, { origin: '*', methods: ['GET', 'POST'], exposedHeaders: ['retry-after'] });
  drainOnClose(app);

  await describeApi(app, config.http.apiKey !== undefined);
  await app.register(pageRoutes);
  await app.register(healthRoute, { scanner, platforms });
  await app.register(async (guarded) => {
    guarded.addHook('onRequest', createAccessCheck(config.http));
    await guarded.register(scanRoutes, { config, scanner });
    await guarded.register(boardRoute);
    guarded.get(
      '/metrics',
      { schema: { summary: "Report metrics in Prometheus's text format" } },
      async (_request, reply) => reply.type(metrics.registry.contentType).send(await metrics.registry.metrics()),
    );
  });
  return app;
}
