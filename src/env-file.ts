import { readFileSync, statSync } from 'node:fs';
import type { Environment } from './config.ts';

/** The process's variables, over those of the `.env` file in the working folder if there is one. */
export async function readEnvironment(path = '.env', variables: Environment = process.env): Promise<Environment> {
  // A folder of that name is somebody's Python environment.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return variables;
  const [{ parse }, { legacyHookDecode }] = await Promise.all([
    import('dotenv'),
    import('@exodus/bytes/encoding-lite.js'),
  ]);
  const filled = Object.entries(variables).filter(([, value]) => value?.trim());
  return { ...parse(legacyHookDecode(readFileSync(path))), ...Object.fromEntries(filled) };
}
