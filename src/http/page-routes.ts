import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FastifyInstance } from 'fastify';
import { PAGE_DIR } from '../assets.ts';

const FILES = [
  { url: '/', file: 'index.html', type: 'text/html' },
  { url: '/page.js', file: 'page.js', type: 'text/javascript' },
  { url: '/page.css', file: 'page.css', type: 'text/css' },
  { url: '/pieces.css', file: 'pieces.css', type: 'text/css' },
  { url: '/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];
const POLICY = "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'";

export async function pageRoutes(app: FastifyInstance): Promise<void> {
  for (const { url, file, type } of FILES) {
    const content = await readFile(join(PAGE_DIR, file));
    app.get(url, { schema: { hide: true } }, (_request, reply) =>
      reply
        .type(`${type}; charset=utf-8`)
        .headers({
          'content-security-policy': POLICY,
          'x-content-type-options': 'nosniff',
          'cache-control': 'no-cache',
        })
        .send(content),
    );
  }
}
