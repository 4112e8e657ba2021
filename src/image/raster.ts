/** 8-bit RGB pixels, row by row, with no padding. */
export interface Raster {
  data: Uint8Array;
  width: number;
  height: number;
}
