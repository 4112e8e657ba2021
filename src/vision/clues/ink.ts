import { findBlobs, type Box } from '../blobs.ts';
import { medianByte } from '../patch.ts';

/** The boxes of connected marks that stand out from a patch's background. */
export function findMarks(grey: Uint8Array, width: number): Box[] {
  const height = grey.length / width;
  const ink = new Uint8Array(grey.length);
  // The background is judged block by block, as light falls unevenly on a page and captions sit in bars.
  const blockWidth = Math.min(width, 72);
  const blockHeight = Math.ceil((72 * 24) / blockWidth);
  const samples = new Uint8Array(blockWidth * blockHeight);
  for (let blockTop = 0; blockTop < height; blockTop += blockHeight) {
    for (let blockLeft = 0; blockLeft < width; blockLeft += blockWidth) {
      const [right, bottom] = [Math.min(width, blockLeft + blockWidth), Math.min(height, blockTop + blockHeight)];
      const [left, top] = [Math.max(0, right - blockWidth), Math.max(0, bottom - blockHeight)];
      let [count, darkest, lightest] = [0, 255, 0];
      for (let y = top; y < bottom; y += 2) {
        for (let at = y * width + left; at < y * width + right; at += 2) {
          darkest = Math.min(darkest, grey[at]);
          lightest = Math.max(lightest, grey[at]);
          samples[count++] = grey[at];
        }
      }
      const background = medianByte(samples.subarray(0, count));
      const least = Math.max(16, 0.24 * Math.max(background - darkest, lightest - background));
      if (background - darkest <= least && lightest - background <= least) continue;
      for (let y = blockTop; y < bottom; y++) {
        for (let at = y * width + blockLeft; at < y * width + right; at++)
          ink[at] = Number(Math.abs(grey[at] - background) > least);
      }
    }
  }

  return findBlobs(ink, width);
}

/** Joins marks that stand side by side into lines, each from left to right. */
export function groupLines(marks: Box[]): Box[][] {
  const lines: Box[][] = [];
  for (const mark of marks.toSorted((a, b) => a.left - b.left)) {
    const line = lines.find((others) => {
      const last = others[others.length - 1];
      const heights = [last.bottom - last.top, mark.bottom - mark.top];
      const overlap = Math.min(last.bottom, mark.bottom) - Math.max(last.top, mark.top);
      return overlap > 0.5 * Math.min(...heights) && mark.left - last.right < 1.1 * Math.max(...heights);
    });
    if (line) line.push(mark);
    else lines.push([mark]);
  }
  return lines;
}
