import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { describeError } from '../log.ts';

export const DATABASE_NAME = 'fenlens.db';

/** "FENL": tells our file from another program's. */
const APPLICATION_ID = 0x46454e4c;

/** Step n leads from format n to n + 1. Add steps; never change one. */
const MIGRATIONS = [
  `CREATE TABLE settings (
     bot TEXT NOT NULL, space TEXT NOT NULL, channel TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL,
     PRIMARY KEY (bot, space, channel, name)
   ) WITHOUT ROWID;
   CREATE TABLE answers (
     id TEXT PRIMARY KEY, bot TEXT NOT NULL, space TEXT NOT NULL, request TEXT, source TEXT, reply TEXT,
     owners TEXT NOT NULL, content TEXT NOT NULL, created INTEGER NOT NULL
   );
   CREATE INDEX answers_by_space ON answers (space, bot);
   CREATE INDEX answers_by_request ON answers (request, bot);
   CREATE INDEX answers_by_source ON answers (source, bot);
   CREATE INDEX answers_by_reply ON answers (reply, bot);
   CREATE INDEX answers_by_age ON answers (created);`,
];

export class StoreError extends Error {
  override readonly name = 'StoreError';
}

/** Opens or creates the database. Nothing is written until the file is known to be ours, whole and not too new. */
export function openDatabase(dataDir: string): Database.Database {
  const path = join(dataDir, DATABASE_NAME);
  let database: Database.Database | undefined;
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    database = new Database(path, { timeout: 2000 });
    migrate(database, readFormat(database, path));
    return database;
  } catch (error) {
    database?.close();
    if (error instanceof StoreError) throw error;
    const reason = describeError(error);
    if (/not a database|malformed/.test(reason)) throw damaged(path);
    throw new StoreError(
      `Cannot open ${path} (${reason}). Set FENLENS_DATA_DIR to a folder that fenlens may write to.`,
    );
  }
}

function readFormat(database: Database.Database, path: string): number {
  const read = (sql: string): unknown => (database.prepare(sql).raw().all()[0] as unknown[])[0];
  const format = read('PRAGMA user_version') as number;
  if (format > MIGRATIONS.length) {
    throw new StoreError(
      `${path} was written by a newer fenlens (format ${format}; this one reads up to ${MIGRATIONS.length}). ` +
        'Upgrade fenlens, or set FENLENS_DATA_DIR to another folder. The file was left as it is.',
    );
  }
  const isNew = format === 0 && read('SELECT count(*) FROM sqlite_schema') === 0;
  const isSound = read('PRAGMA application_id') === APPLICATION_ID && read('PRAGMA quick_check(1)') === 'ok';
  if (!isNew && !isSound) throw damaged(path);
  return format;
}

function migrate(database: Database.Database, format: number): void {
  // With a write-ahead log, NORMAL survives a killed process without a disk flush before each reply.
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON');
  for (let step = format; step < MIGRATIONS.length; step++) {
    database.exec(
      `BEGIN; ${MIGRATIONS[step]} PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${step + 1}; COMMIT`,
    );
  }
}

function damaged(path: string): StoreError {
  return new StoreError(
    `${path} is damaged, or is not a fenlens database. Restore it from a backup, or move it away to start ` +
      'with default settings. The file was left as it is.',
  );
}
