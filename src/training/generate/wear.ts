// What printing, cameras and chat apps do to a picture.
import sharp, { type Sharp } from 'sharp';
import type { Raster } from '../../image/raster.ts';
import { Random } from './random.ts';

const noiseSource = new Random(1);
const NOISE = Float32Array.from({ length: 1 << 18 }, () => noiseSource.around(1.7) + noiseSource.around(1.7));
const NOISE_MASK = NOISE.length - 1;

export function toSharp({ data, width, height }: Raster): Sharp {
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export async function toRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.removeAlpha().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** Smooth noise from -1 to 1, with features about `cell` pixels wide. */
function blotches(random: Random, width: number, height: number, cell: number): Float32Array {
  const columns = Math.ceil(width / cell) + 2;
  const knots = Float32Array.from({ length: columns * (Math.ceil(height / cell) + 2) }, () => random.between(-1, 1));
  const field = new Float32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    const row = (y / cell) | 0;
    const down = y / cell - row;
    for (let x = 0, u = 0; x < width; x++, u += 1 / cell) {
      const right = u - (u | 0);
      const knot = row * columns + (u | 0);
      const left = knots[knot] + (knots[knot + columns] - knots[knot]) * down;
      field[at++] = left + (knots[knot + 1] + (knots[knot + columns + 1] - knots[knot + 1]) * down - left) * right;
    }
  }
  return field;
}

function blurred(raster: Raster, sigma: number): Promise<Raster> {
  return toRaster(toSharp(raster).blur({ sigma: Math.max(0.3, sigma), precision: 'float', minAmplitude: 0.08 }));
}

/** Ink that spreads or starves, on paper of some colour. `square` is a square's side in pixels. */
export async function print(clean: Raster, random: Random, square: number): Promise<Raster> {
  const { data, width, height } = await blurred(clean, square * random.between(0.008, 0.019));
  const threshold = random.between(110, 192);
  const sharpness = random.chance(0.45) ? random.between(3, 9) : random.between(1, 2.2);
  const grain = blotches(random, width, height, Math.max(1.2, square * random.between(0.02, 0.06)));
  const pressure = blotches(random, width, height, square * random.between(0.4, 2.5));
  const [graininess, unevenness] = [random.between(0, 52), random.between(0, 32)];
  const tone = random.chance(0.5) ? 255 : random.between(175, 250);
  const age = random.chance(0.3) ? random.between(0, 45) : 0;
  const paper = [tone, tone - age / 3, tone - age];
  const black = random.between(0, 75);
  const ink = paper.map(() => black + (age > 25 ? random.between(0, 60) : 0));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const value = data[pixel * 3 + 1] + grain[pixel] * graininess + pressure[pixel] * unevenness;
    const blank = Math.max(0, Math.min(1, 0.5 + ((value - threshold) * sharpness) / 255));
    for (let c = 0; c < 3; c++) data[pixel * 3 + c] = ink[c] + (paper[c] - ink[c]) * blank;
  }
  return { data, width, height };
}

/** Uneven light, a shadow's edge, glare, moiré, soft focus, a colour cast and sensor noise. */
export async function photograph(scene: Raster, random: Random, square: number, ofScreen: boolean): Promise<Raster> {
  const { data, width, height } = await blurred(scene, square * (0.006 + 0.036 * random.next() ** 2));
  const out = new Uint8ClampedArray(data.length);
  const light = blotches(random, width, height, square * random.between(2, 7));
  const unevenness = random.between(0, 0.28);
  const shadow = random.chance(0.25) ? random.between(0.2, 0.55) : 0;
  const glare = random.chance(0.3) ? random.between(0.1, 0.55) : 0;
  const exposure = random.between(0.55, ofScreen ? 1.25 : 1.05);
  const cast = [0, 0, 0].map(() => exposure * (1 + random.around(0.16)));
  const veil = random.between(0, 45);
  const noise = random.between(0, 7);
  const moire = ofScreen && random.chance(0.6) ? random.between(0.02, 0.2) : 0;
  const [waveX, waveY] = [random.around(45) / square, random.around(45) / square];
  const [warp, fringe] = [random.between(2, 25), random.between(0, 60) | 0];
  const wave = Float32Array.from({ length: 256 }, (_, step) => 1 + moire * Math.sin((step * Math.PI) / 128));
  let grain = random.below(NOISE.length);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const field = light[pixel];
      const gain = (1 + field * unevenness) * (1 - shadow * Math.max(0, Math.min(1, -field * 6)));
      const shine = glare * Math.max(0, Math.min(1, field * 2 - 0.5));
      const phase = ((x * waveX + y * waveY + field * warp) * 40) | 0;
      const speck = NOISE[grain++ & NOISE_MASK] * noise + veil;
      for (let c = 0; c < 3; c++) {
        const value = data[pixel * 3 + c] * gain * cast[c] * wave[(phase + c * fringe) & 255];
        out[pixel * 3 + c] = value + (255 - value) * shine + speck;
      }
    }
  }
  return { data: new Uint8Array(out.buffer), width, height };
}

/** Rescales, and saves as a JPEG where a quality is given. */
export async function resave(raster: Raster, random: Random, scale: number, quality?: number): Promise<Raster> {
  let image = toSharp(raster);
  if (scale !== 1) {
    const kernel = random.pick(['lanczos3', 'lanczos3', 'cubic', 'linear', scale > 0.6 ? 'nearest' : 'cubic'] as const);
    image = image.resize(Math.round(raster.width * scale), Math.round(raster.height * scale), { kernel, fit: 'fill' });
  }
  return toRaster(quality ? sharp(await image.jpeg({ quality, optimiseCoding: false }).toBuffer()) : image);
}
