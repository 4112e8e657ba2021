import { readFileSync } from 'node:fs';
import { PACKAGE_JSON } from './assets.ts';

export const VERSION: string = JSON.parse(readFileSync(PACKAGE_JSON, 'utf8')).version;
