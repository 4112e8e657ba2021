export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Blob extends Box {
  /** The offsets of the pixels furthest towards each corner of the picture, clockwise from the top left. */
  tips: number[];
}

/** The connected groups of ones in a mask, which is cleared on the way. */
export function findBlobs(mask: Uint8Array, width: number): Blob[] {
  const height = mask.length / width;
  const blobs: Blob[] = [];
  const stack: number[] = [];
  for (let start = mask.indexOf(1); start >= 0; start = mask.indexOf(1, start)) {
    const blob = { left: width, top: height, right: 0, bottom: 0, tips: [start, start, start, start] };
    const reach = [-1e6, -1e6, -1e6, -1e6];
    mask[start] = 0;
    for (let at: number | undefined = start; at !== undefined; at = stack.pop()) {
      const y = (at / width) | 0;
      const x = at - y * width;
      blob.left = Math.min(blob.left, x);
      blob.right = Math.max(blob.right, x + 1);
      blob.top = Math.min(blob.top, y);
      blob.bottom = Math.max(blob.bottom, y + 1);
      for (let corner = 0; corner < 4; corner++) {
        const towards = (corner === 1 || corner === 2 ? x : -x) + (corner < 2 ? -y : y);
        if (towards <= reach[corner]) continue;
        reach[corner] = towards;
        blob.tips[corner] = at;
      }
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        const last = row * width + Math.min(width - 1, x + 1);
        for (let next = row * width + Math.max(0, x - 1); next <= last; next++) {
          if (mask[next] === 0) continue;
          mask[next] = 0;
          stack.push(next);
        }
      }
    }
    blobs.push(blob);
  }
  return blobs;
}
