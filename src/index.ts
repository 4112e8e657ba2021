export type { DeviceChoice, EngineChoice } from './inference/types.ts';
export type { Colour, Move, Square } from './position/board.ts';
export { type RenderOptions, renderBoard } from './render/render-board.ts';
export { createScanner } from './scanner/create-scanner.ts';
export { ScanError, type ScanErrorCode } from './scanner/errors.ts';
export type { ScanLimits, ScannerOptions } from './scanner/settings.ts';
export type * from './scanner/types.ts';
