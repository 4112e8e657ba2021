// A scan as it travels over HTTP: the service validates and documents with these, and the remote scanner checks answers.
import { z } from 'zod';
import { COLOURS, type Square, squareAt } from '../position/board.ts';
import { SCAN_ERROR_CODES } from './errors.ts';
import { BOTTOM_BASES, type ScanResult, type ScannedBoard, TURN_BASES } from './types.ts';

/** In a header, which proxies do not log as they do a query. */
export const OWNER_HEADER = 'x-scan-owner';

export const colourSchema = z.enum(COLOURS, { error: 'must be white or black' });
export const squareSchema = z.enum(
  Array.from({ length: 64 }, (_, index): Square => squareAt(index)),
  { error: 'must be squares such as e4' },
);
const pointSchema = z.tuple([z.number(), z.number()]);

export const scanOptionsSchema = z.object({
  side: colourSchema.optional().describe('Sets bottom and turn, but yields one where the picture contradicts it.'),
  bottom: colourSchema.optional().describe('The colour at the bottom of the picture. Always obeyed.'),
  turn: colourSchema.optional().describe('The side to move. Always obeyed.'),
  captionTurn: colourSchema.optional().describe('The side to move according to words sent with the picture.'),
  priority: z
    .enum(['asked', 'automatic'], { error: 'must be asked or automatic' })
    .optional()
    .describe('Automatic scans wait for asked-for ones, which are the default.'),
});

const boardSchema = z.object({
  fen: z.string().describe('All six fields.'),
  bottom: colourSchema,
  bottomBasis: z.enum(BOTTOM_BASES),
  turn: colourSchema,
  turnBasis: z.enum(TURN_BASES),
  overruled: z.enum(['bottom', 'turn']).nullable().describe('The half of `side` that the picture contradicted.'),
  lastMove: z.object({ from: squareSchema, to: squareSchema }).nullable(),
  uncertain: z.array(squareSchema).describe('Squares to check.'),
  problems: z.array(z.string()).describe('Why the position is illegal.'),
  corners: z.tuple([pointSchema, pointSchema, pointSchema, pointSchema]).describe('Clockwise from the top left.'),
  lichess: z.string(),
}) satisfies z.ZodType<ScannedBoard>;

export const scanResultSchema = z.object({
  ms: z.number().describe('From the bytes to the result, queueing excluded.'),
  width: z.number(),
  height: z.number(),
  boards: z.array(boardSchema).describe('The most prominent first. Empty if the picture has no board.'),
  omitted: z.number().describe('How many further boards were left out.'),
  notes: z.array(z.string()),
}) satisfies z.ZodType<ScanResult>;

export const scanFailureSchema = z.object({ error: z.string(), code: z.enum(SCAN_ERROR_CODES) });

export const scannerInfoSchema = z.object({ engine: z.string(), device: z.string() });
