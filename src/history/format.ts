// The lines of a stored entry. Each has a checksum, so what parses also has the shape that it was written with.

import { sha256 } from '../text';

const FORMAT_VERSION = 1;

export const digest = (text: string): string => sha256(text).slice(0, 32);

export function formatLine(data: unknown): string {
  const text = JSON.stringify(data);
  return `{"version":${FORMAT_VERSION},"checksum":"${digest(text)}","data":${text}}\n`;
}

/** Undefined for a line that is damaged, or of another version. */
export function parseLine<Data>(text: string): Data | undefined {
  try {
    const { version, checksum, data } = JSON.parse(text) as { version: unknown; checksum: unknown; data: Data };
    return version === FORMAT_VERSION && checksum === digest(JSON.stringify(data)) ? data : undefined;
  } catch {
    return undefined;
  }
}
