// Bundled apart, with the YAML library, and loaded for the first file that looks like a recording.

import type { ParsedText } from '../../../json/parse';
import { ByteLines } from './byte-lines';
import { JsonPart } from './json-part';
import { Outline } from './outline';
import { fromBase64, Unreadable, type Body, type Part } from './part';

/** A POST in a recording. */
export interface Call {
  url: string;
  /** Undefined where the call is broken or its body was not kept. */
  read(): { body: Body; status: number } | undefined;
}

/** Where a format keeps the parts of one call. */
interface Fields {
  url: string | undefined;
  method: Part | undefined;
  body(): Body | undefined;
  status(): Part | undefined;
}

/** Undefined stands for a call that is too broken to tell where it went. */
export const callsInCassette = (bytes: Buffer): (Call | undefined)[] =>
  unlessUnreadable(() => callsIn(new Outline(new ByteLines(bytes)))) ?? [undefined];

export const callsInJson = (file: ParsedText): (Call | undefined)[] => callsIn(new JsonPart(file));

function callsIn(root: Part): (Call | undefined)[] {
  const list =
    root.get('interactions') ?? root.get('http_interactions') ?? root.get('log')?.get('entries') ?? root.get('Entries');
  const items = list?.items() ?? (root.get('request') ? [root] : root.items());
  const calls = items.map((item) => unlessUnreadable(() => callOf(item)));
  const isRecording = list && calls.some((call) => call !== 'no-call');
  // Only the parser can tell a list of other things from one that is too broken to show its calls.
  if (list && !isRecording) items[0]?.get('request')?.scalar();
  // In a recording's own list, an item that is no call is a broken one.
  return calls
    .filter((call) => call !== 'no-post' && (isRecording || call !== 'no-call'))
    .map((call) => (typeof call === 'object' ? call : undefined));
}

function callOf(call: Part): Call | 'no-call' | 'no-post' {
  const fields = vcrOrHar(call) ?? testProxy(call) ?? nock(call);
  const method = fields?.method?.scalar();
  if (fields?.url === undefined || method === undefined) return 'no-call';
  if (method.toUpperCase() !== 'POST') return 'no-post';
  const read: Call['read'] = () => {
    const body = fields.body();
    return body && { body, status: parseInt(fields.status()?.scalar() ?? '', 10) };
  };
  return { url: fields.url, read: () => unlessUnreadable(read) };
}

function vcrOrHar(call: Part): Fields | undefined {
  const request = call.get('request');
  return (
    request && {
      url: (request.get('uri') ?? request.get('url'))?.scalar(),
      method: request.get('method'),
      body: () =>
        request.get('parsed_body')?.body() ?? harBody(request.get('postData')) ?? vcrBody(request.get('body')),
      status() {
        const response = call.get('response');
        const status = response?.get('code') ?? response?.get('status_code') ?? response?.get('status');
        return status?.get('code') ?? status;
      },
    }
  );
}

function harBody(postData: Part | undefined): Body | undefined {
  const body = postData?.get('text')?.body();
  return body && postData?.get('encoding')?.scalar() === 'base64' ? fromBase64(body) : body;
}

function vcrBody(part: Part | undefined): Body | undefined {
  const encoded = part?.get('base64_string')?.body();
  if (encoded) return fromBase64(encoded);
  const body = (part?.get('string') ?? part)?.body();
  return body?.text.startsWith('base64:') ? fromBase64(body, 'base64:') : body;
}

/** The session records of the .NET and Azure SDKs. */
function testProxy(call: Part): Fields | undefined {
  const url = call.get('RequestUri')?.scalar();
  if (url === undefined) return undefined;
  const body = () => call.get('RequestBody')?.body();
  return { url, method: call.get('RequestMethod'), body, status: () => call.get('StatusCode') };
}

function nock(call: Part): Fields | undefined {
  const [scope, path] = [call.get('scope')?.scalar(), call.get('path')?.scalar()];
  if (scope === undefined || path === undefined) return undefined;
  const body = () => call.get('body')?.body();
  return { url: scope + path, method: call.get('method'), body, status: () => call.get('status') };
}

function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}
