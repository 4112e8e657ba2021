import { expect, it } from 'vitest';
import { createLogger } from '../src/log.ts';

function logged(message: string, error?: unknown) {
  const lines: string[] = [];
  createLogger(['12:se/cret', undefined], (line) => lines.push(line)).error(message, error);
  return lines.join('\n');
}

it("hides known secrets, also in an error's causes, and leaves out its other fields", () => {
  const error = Object.assign(new Error('outer', { cause: new Error('GET /12%3Ase%2Fcret') }), { body: 'private' });
  expect(logged('token 12:se/cret', error)).toMatch(/ error token \[redacted\]: outer \(GET \/\[redacted\]\)$/);
});

it.each([
  'https://discord.com/api/v10/webhooks/123/HIDDEN/messages/@original',
  'https://discord.com/api/v10/interactions/123/HIDDEN/callback',
  'https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&hm=HIDDEN',
  'https://api.telegram.org/file/bot99:HIDDEN/photos/a.jpg',
  'http://me:HIDDEN@127.0.0.1/',
])('hides the secret in %s', (url) => expect(logged(url)).not.toContain('HIDDEN'));

it('keeps each entry on one line', () => expect(logged('a\nb\x1b[2J')).toMatch(/error a b \[2J$/));
