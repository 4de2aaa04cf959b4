import { isUtf8 } from 'node:buffer';
import { sniff } from '../lint/rules/conversation/inline-data';
import type { WrittenObject } from '../json/edit';
import type { Kind } from '../kinds/kind';
import { Refusal } from '../text/refusal';
import { withLineFeeds } from './paste';

export type Medium = 'text' | 'image' | 'pdf' | 'audio';

export interface Attachment {
  name: string;
  medium: Medium;
  mediaType: string;
  /** The text itself, or else base64. */
  data: string;
}

const MOST_MEGABYTES = 20;

const MEDIA = new Map<string, Medium>([
  ['image/png', 'image'],
  ['image/jpeg', 'image'],
  ['image/gif', 'image'],
  ['image/webp', 'image'],
  ['application/pdf', 'pdf'],
  ['audio/wav', 'audio'],
  ['audio/mpeg', 'audio'],
]);

export function checkSize(name: string, bytes: number): void {
  if (bytes === 0) throw new Refusal(`${name} is empty.`);
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(`${name} is over ${MOST_MEGABYTES} MB, the most that can be inserted.`);
  }
}

/** Goes by the bytes, as servers do. Names mislead: a .png may be a JPEG, and .ts is a kind of video. */
export function readAttachment(name: string, bytes: Uint8Array): Attachment {
  checkSize(name, bytes.length);
  const buffer = Buffer.from(bytes);
  const mediaType = sniff(buffer.toString('base64', 0, 18)) ?? '';
  // Text can start with the letters of any signature, but only a PDF can be all text.
  if (mediaType !== 'application/pdf' && isUtf8(buffer) && !buffer.includes(0)) {
    return { name, medium: 'text', mediaType: 'text/plain', data: withLineFeeds(new TextDecoder().decode(buffer)) };
  }
  const medium = MEDIA.get(mediaType);
  if (medium) return { name, medium, mediaType, data: buffer.toString('base64') };
  throw new Refusal(`${name} is none of these: UTF-8 text, PNG, JPEG, GIF, WebP, PDF, WAV or MP3.`);
}

export function partFor(kind: Kind, { name, medium, mediaType, data }: Attachment): WrittenObject {
  const url = `data:${mediaType};base64,${data}`;
  const file = { filename: name, file_data: url };
  const parts: Record<Medium, WrittenObject> =
    kind === 'chat'
      ? {
          text: { type: 'text', text: data },
          image: { type: 'image_url', image_url: { url } },
          pdf: { type: 'file', file },
          audio: { type: 'input_audio', input_audio: { format: mediaType === 'audio/wav' ? 'wav' : 'mp3', data } },
        }
      : {
          text: { type: 'input_text', text: data },
          image: { type: 'input_image', image_url: url },
          pdf: { type: 'input_file', ...file },
          audio: { type: 'input_audio', audio_url: url },
        };
  return parts[medium];
}
