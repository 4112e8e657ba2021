import type { LabelledBoard } from '../evaluate/score.ts';

export interface LabelledPicture {
  bytes: Buffer;
  extension: 'png' | 'jpg';
  boards: LabelledBoard[];
  tags: string[];
}
