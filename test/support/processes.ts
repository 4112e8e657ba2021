import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILT_COMMAND = join(ROOT, 'dist/cli/main.js');

export interface RunOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  input?: Buffer;
  /** The program and its first arguments; the built `fenlens` by default. */
  command?: string[];
}

export interface RunningService {
  url: string;
  child: ChildProcess;
  output(): string;
  /** Resolves with the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

const folders: string[] = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder(): string {
  folders.push(mkdtempSync(join(tmpdir(), 'fenlens-')));
  return folders.at(-1)!;
}

/** Away from the checkout's `.env` and the developer's own variables, so that no real bot can start. */
function launch(
  args: string[],
  { env, cwd = temporaryFolder(), command = [process.execPath, BUILT_COMMAND] }: RunOptions,
) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(FENLENS_|DISCORD_|TELEGRAM_|HOST$|PORT$)/.test(name),
  );
  return spawn(command[0], [...command.slice(1), ...args], { cwd, env: { ...Object.fromEntries(inherited), ...env } });
}

export async function run(args: string[], options: RunOptions = {}) {
  const child = launch(args, options);
  child.stdin.on('error', () => {}).end(options.input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { stdout, stderr, code };
}

export async function serve(options: RunOptions = {}): Promise<RunningService> {
  const env = { PORT: '0', FENLENS_WORKERS: '1', FENLENS_DATA_DIR: temporaryFolder(), ...options.env };
  const child = launch(['serve'], { ...options, env });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const address = /Listening on (\S+)\s/.exec(output);
        if (address) resolve(address[1]);
      });
    }
    exited.then(() => reject(new Error(`The service exited:\n${output}`)), reject);
  });
  return {
    url,
    child,
    output: () => output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** Linux only. */
export function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export function form(bytes: Uint8Array, name = 'board.png', fields: Record<string, string> = {}): FormData {
  const body = new FormData();
  body.set('file', new Blob([bytes]), name);
  for (const [field, value] of Object.entries(fields)) body.set(field, value);
  return body;
}

export async function post(url: string, body?: FormData | Uint8Array | string, headers?: Record<string, string>) {
  const response = await fetch(url, { method: 'POST', body, headers });
  return { status: response.status, headers: response.headers, json: await response.json() };
}
