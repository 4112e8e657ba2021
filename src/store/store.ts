import type Database from 'libsql';
import { openDatabase } from './database.ts';
import type { Answer, Settings, Space } from './records.ts';

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
const WHOLE_SPACE = '';

type Value = string | number | null;
type AnswerRow = Omit<Answer, 'owners' | 'content'> & { owners: string; content: string };

/** The bots' settings and answers. Every call is synchronous, and durable when it returns. */
export class Store {
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(dataDir: string) {
    this.#database = openDatabase(dataDir);
    this.removeExpired();
  }

  /** Only what was set at this level: the channel, or without one the whole space. */
  readSettings({ bot, space }: Space, channel: string | null): Partial<Settings> {
    const sql =
      'SELECT json_group_object(name, value) AS json FROM settings WHERE bot = ? AND space = ? AND channel = ?';
    return JSON.parse(this.#one<{ json: string }>(sql, bot, space, channel ?? WHOLE_SPACE)!.json);
  }

  /** A null value unsets it. */
  writeSetting({ bot, space }: Space, channel: string | null, name: keyof Settings, value: string | null): void {
    const key = [bot, space, channel ?? WHOLE_SPACE, name];
    if (value) this.#run('INSERT OR REPLACE INTO settings VALUES (?, ?, ?, ?, ?)', ...key, value);
    else this.#run('DELETE FROM settings WHERE bot = ? AND space = ? AND channel = ? AND name = ?', ...key);
  }

  moveSettings({ bot, space }: Space, newSpace: string): void {
    this.#run('UPDATE OR IGNORE settings SET space = ? WHERE bot = ? AND space = ?', newSpace, bot, space);
  }

  /** Saving again changes the reply and the content, and does not extend the 30 days. */
  saveAnswer({ id, bot, space, request, source, reply, owners, content }: Answer): void {
    const sql = `INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET reply = excluded.reply, content = excluded.content`;
    this.#run(sql, id, bot, space, request, source, reply, JSON.stringify(owners), JSON.stringify(content), Date.now());
  }

  findAnswer(bot: string, by: 'id' | 'request' | 'source' | 'reply', value: string): Answer | null {
    const sql = `SELECT id, bot, space, request, source, reply, owners, content FROM answers
      WHERE ${by} = ? AND bot = ? AND created > ?`;
    const row = this.#one<AnswerRow>(sql, value, bot, Date.now() - KEEP_MS);
    if (!row) return null;
    const { id, space, request, source, reply } = row;
    return { id, bot, space, request, source, reply, owners: JSON.parse(row.owners), content: JSON.parse(row.content) };
  }

  /** The ids of the answers that have this message as their picture or as their reply. */
  listAnswersTouching(bot: string, message: string): string[] {
    const sql = 'SELECT json_group_array(id) AS json FROM answers WHERE (source = ? OR reply = ?) AND bot = ?';
    return JSON.parse(this.#one<{ json: string }>(sql, message, message, bot)!.json);
  }

  /** The ids of the answers whose reply has been sent, or is about to be, but is not yet confirmed. */
  listUnconfirmedAnswers({ bot, space }: Space): string[] {
    const sql = 'SELECT json_group_array(id) AS json FROM answers WHERE reply IS NULL AND bot = ? AND space = ?';
    return JSON.parse(this.#one<{ json: string }>(sql, bot, space)!.json);
  }

  listSpacesWithSettings(bot: string): string[] {
    const sql = 'SELECT json_group_array(DISTINCT space) AS json FROM settings WHERE bot = ?';
    return JSON.parse(this.#one<{ json: string }>(sql, bot)!.json);
  }

  removeAnswer(id: string): void {
    this.#run('DELETE FROM answers WHERE id = ?', id);
  }

  removeSpace({ bot, space }: Space): void {
    this.#run('DELETE FROM answers WHERE bot = ? AND space = ?', bot, space);
    this.#run('DELETE FROM settings WHERE bot = ? AND space = ?', bot, space);
  }

  removeExpired(): void {
    this.#run('DELETE FROM answers WHERE created <= ?', Date.now() - KEEP_MS);
    this.#emptyLog();
  }

  close(): void {
    this.#emptyLog();
    this.#statements.clear();
    this.#database.close();
  }

  /** The write-ahead log would otherwise keep copies of removed rows. */
  #emptyLog(): void {
    this.#database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  }

  #one<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.#prepare(sql).get(values) as Row | undefined;
  }

  #run(sql: string, ...values: Value[]): void {
    this.#prepare(sql).run(values);
  }

  #prepare(sql: string): Database.Statement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
    return this.#statements.get(sql)!;
  }
}
