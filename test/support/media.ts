import { crc32, deflateSync } from 'node:zlib';

/** A PNG of a colour gradient. With `noise` it does not compress, as a photograph does not. */
export function png(width = 320, height = 200, noise = 0): Buffer {
  const rows = Buffer.alloc(height * (1 + width * 3));
  let seed = 1;
  const grain = () => (seed = (seed * 48_271) % 2_147_483_647) % (noise + 1);
  for (let y = 0; y < height; y += 1) {
    for (let x = 0; x < width; x += 1) {
      rows.set([(200 * x) / width + grain(), (200 * y) / height + grain(), 170], y * (1 + width * 3) + 1 + x * 3);
    }
  }
  const head = Buffer.concat([uint(width), uint(height), Buffer.from([8, 2, 0, 0, 0])]);
  const signature = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
  return Buffer.concat([signature, part('IHDR', head), part('IDAT', deflateSync(rows)), part('IEND', Buffer.alloc(0))]);
}

export const dataUrl = (bytes: Buffer, type = 'image/png') => `data:${type};base64,${bytes.toString('base64')}`;
export const imagePart = (url: string) => ({ type: 'image_url', image_url: { url } });
export const imageCall = (bytes: Buffer) => ({
  type: 'image_generation_call',
  id: 'ig_1',
  status: 'completed',
  result: bytes.toString('base64'),
});

export const SVG = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>');

function uint(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function part(name: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(name), data]);
  return Buffer.concat([uint(data.length), body, uint(crc32(body))]);
}
