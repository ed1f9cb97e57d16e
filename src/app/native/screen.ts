// Xvfb keeps its screen in a file, in the format of X11/XWDFile.h: a header of big-endian words, colours, then pixels.
import { readFile } from "node:fs/promises";
import { PNG } from "pngjs";

const WORDS = { headerSize: 0, width: 4, height: 5, bytesPerLine: 12, colours: 19 };
const COLOUR_BYTES = 12;

export async function readScreen(path: string): Promise<Buffer> {
  const file = await readFile(path);
  const word = (name: keyof typeof WORDS): number => file.readUInt32BE(WORDS[name] * 4);
  const image = new PNG({ width: word("width"), height: word("height") });
  const start = word("headerSize") + word("colours") * COLOUR_BYTES;
  const lineBytes = word("bytesPerLine");
  for (let y = 0; y < image.height; y++) {
    for (let x = 0; x < image.width; x++) {
      const rgb = file.readUInt32LE(start + y * lineBytes + x * 4) & 0xffffff;
      image.data.writeUInt32BE(rgb * 0x100 + 0xff, (y * image.width + x) * 4);
    }
  }
  return PNG.sync.write(image, { colorType: 2, filterType: 2, deflateLevel: 6 });
}
