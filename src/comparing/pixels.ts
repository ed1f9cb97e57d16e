// Compares PNG pictures. The libraries are loaded on first use.
import type { PNG } from "pngjs";

/** Colours nearer than this, on a scale where black to white is 1, look the same. */
const THRESHOLD = 0.03;
const SQUARE = 12;

export interface Difference {
  pixels: number;
  /** The first picture, faded, with the differing pixels in red. */
  draw(): Buffer;
}

/** Marks the squares in and around which two pictures differ. Text that changes has some pixels the same by chance. */
function maskChanges(a: Buffer, b: Buffer, width: number, height: number): Uint8Array {
  const mask = new Uint8Array(width * height);
  const columns = Math.ceil(width / SQUARE);
  const squares = new Set<number>();
  for (let at = 0; at < mask.length; at++) {
    if (a.readUInt32LE(at * 4) === b.readUInt32LE(at * 4)) continue;
    squares.add(Math.floor(at / width / SQUARE) * columns + Math.floor((at % width) / SQUARE));
  }
  for (const square of squares) {
    const [x, y] = [(square % columns) * SQUARE, Math.floor(square / columns) * SQUARE];
    for (let row = Math.max(0, y - SQUARE); row < Math.min(height, y + 2 * SQUARE); row++) {
      mask.fill(1, row * width + Math.max(0, x - SQUARE), row * width + Math.min(width, x + 2 * SQUARE));
    }
  }
  return mask;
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
  const ignoreMask = c && maskChanges(a, c, width, height);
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
