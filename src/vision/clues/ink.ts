import { medianByte } from '../patch.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The boxes of connected marks that stand out from a patch's background. */
export function findMarks(grey: Uint8Array, width: number): Box[] {
  const height = grey.length / width;
  const ink = new Uint8Array(grey.length);
  // The background is judged block by block, as light falls unevenly on a photographed page.
  const block = 48;
  const samples = new Uint8Array((block / 2) ** 2);
  for (let blockTop = 0; blockTop < height; blockTop += block) {
    for (let blockLeft = 0; blockLeft < width; blockLeft += block) {
      const [right, bottom] = [Math.min(width, blockLeft + block), Math.min(height, blockTop + block)];
      const [left, top] = [Math.max(0, right - block), Math.max(0, bottom - block)];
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

  const marks: Box[] = [];
  const stack: number[] = [];
  for (let start = ink.indexOf(1); start >= 0; start = ink.indexOf(1, start)) {
    const box = { left: width, top: height, right: 0, bottom: 0 };
    ink[start] = 0;
    for (let at: number | undefined = start; at !== undefined; at = stack.pop()) {
      const x = at % width;
      const y = (at - x) / width;
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x + 1);
      box.top = Math.min(box.top, y);
      box.bottom = Math.max(box.bottom, y + 1);
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let next = row * width + Math.max(0, x - 1); next <= row * width + Math.min(width - 1, x + 1); next++) {
          if (ink[next] === 0) continue;
          ink[next] = 0;
          stack.push(next);
        }
      }
    }
    marks.push(box);
  }
  return marks;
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
