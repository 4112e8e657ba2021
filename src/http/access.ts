import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import type { HttpConfig } from '../config.ts';
import { createRateLimiter } from '../rate-limit.ts';
import { HttpError } from './errors.ts';

const DEFAULT_REQUESTS_PER_MINUTE = 300;

export function isExposed({ host, trustedProxies }: HttpConfig): boolean {
  const isLoopback = host === 'localhost' || (ipaddr.isValid(host) && ipaddr.process(host).range() === 'loopback');
  return !isLoopback || trustedProxies !== undefined;
}

/** One IPv6 subscriber has a whole /64 to choose addresses from. */
export function identifyClient({ ip }: Pick<FastifyRequest, 'ip'>): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(':') : address.toString();
}

/** A hook that applies the rate limit and then the API key, before any of the body is read. */
export function createAccessCheck(config: HttpConfig): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const perMinute = config.rateLimit ?? (isExposed(config) ? DEFAULT_REQUESTS_PER_MINUTE : 0);
  const limiter = perMinute > 0 ? createRateLimiter({ burst: perMinute, perMinute }) : undefined;

  return async (request, reply) => {
    const wait = limiter?.take(identifyClient(request));
    if (wait) {
      reply.header('retry-after', wait);
      throw new HttpError(429, 'rate-limited', `Too many requests. Try again in ${wait} s.`);
    }
    if (config.apiKey && !presentsKey(request, config.apiKey)) {
      reply.header('www-authenticate', 'Bearer');
      throw new HttpError(
        401,
        'unauthorized',
        'This service needs its API key, sent as "Authorization: Bearer <key>".',
      );
    }
  };
}

function presentsKey({ headers }: FastifyRequest, key: string): boolean {
  const presented = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? String(headers['x-api-key'] ?? '');
  return timingSafeEqual(digest(presented), digest(key));
}

function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
