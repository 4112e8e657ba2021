// Runs the bot tests, and checks every request that they make the bots send against the platforms' API descriptions.
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, temporaryFolder } from '../support/processes.ts';
import { createDiscordCheck } from './discord-check.ts';
import { createTelegramCheck } from './telegram-check.ts';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: npm run check:specs -- DIR (with discord-openapi.json and telegram-bot-api.json)');
  process.exit(2);
}
const readSpec = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const checks = {
  discord: createDiscordCheck(readSpec('discord-openapi.json')),
  telegram: createTelegramCheck(readSpec('telegram-bot-api.json')),
};

const records = temporaryFolder();
const tests = spawnSync(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', '--project', 'unit', 'test/bots'], {
  cwd: ROOT,
  env: { ...process.env, RECORD_REQUESTS: records },
  stdio: 'inherit',
});
const requests = readdirSync(records).flatMap((name) =>
  readFileSync(join(records, name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

let failed = tests.status !== 0;
for (const [platform, check] of Object.entries(checks)) {
  const own = requests.filter((request) => request.platform === platform);
  const problems = new Set(own.flatMap(check));
  console.log(`${platform}: ${own.length} requests checked, ${problems.size} problems`);
  for (const problem of problems) console.log(`  ${problem}`);
  failed ||= problems.size > 0 || own.length === 0;
}
process.exitCode = failed ? 1 : 0;
