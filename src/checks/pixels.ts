// Compares PNG pictures. The libraries are loaded on first use.
import type { PNG } from "pngjs";

/** Colours nearer than this, on a scale where black to white is 1, look the same. */
const THRESHOLD = 0.03;

export interface Difference {
  pixels: number;
  /** The first picture, faded, with the differing pixels in red. */
  draw(): Buffer;
}

/** Pixels that differ between `first` and `again`, a later picture of the same state, change by themselves. */
export async function compare(first: Buffer, second: Buffer, again?: Buffer): Promise<Difference> {
  const [{ PNG }, { default: pixelmatch }] = await Promise.all([import("pngjs"), import("pixelmatch")]);
  const pictures = [first, second, ...(again ? [again] : [])].map((png) => PNG.sync.read(png));
  const width = Math.max(...pictures.map((each) => each.width));
  const height = Math.max(...pictures.map((each) => each.height));
  const pad = (picture: PNG): Buffer => {
    const padded = new PNG({ width, height });
    PNG.bitblt(picture, padded, 0, 0, picture.width, picture.height);
    return padded.data;
  };
  const [a, b, c] = pictures.map(pad) as [Buffer, Buffer, Buffer?];
  const ignoreMask =
    c && Uint8Array.from({ length: width * height }, (_, at) => +(a.readUInt32LE(at * 4) !== c.readUInt32LE(at * 4)));
  const options = { threshold: THRESHOLD, includeAA: true, ignoreMask };
  return {
    pixels: pixelmatch(a, b, undefined, width, height, options),
    draw() {
      const drawn = new PNG({ width, height });
      pixelmatch(a, b, drawn.data, width, height, options);
      return PNG.sync.write(drawn);
    },
  };
}
