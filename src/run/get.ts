import { urlUnder, type Destination } from '../providers/destination';
import type { Json } from '../request/json';
import { Exchange } from './exchange';
import { silence } from './failures/network';
import { brokenOff, notAReply, tooLarge } from './failures/reply';
import { parseJson } from './json';
import { withHeaders } from './prepare';
import { MAX_EVENT_BYTES } from './reader';
import type { Failure, Fault, NetworkOptions } from './types';

/** Looks something up under a base URL, such as `/models`, with one attempt. It never rejects. */
export async function getJson(
  destination: Destination,
  path: string,
  options: NetworkOptions,
): Promise<{ value: Json; failure?: undefined } | { value?: undefined; failure: Failure }> {
  const url = urlUnder(destination.endpoint, path);
  const exchange = new Exchange({ url: url.href, headers: withHeaders({}, destination) }, destination, options);
  const { connection } = exchange;
  const fail = (fault: Fault): { failure: Failure } => ({
    failure: exchange.failure(connection.stopped === 'cancelled' ? CANCELLED : fault),
  });
  try {
    const started = await exchange.start();
    if ('fault' in started) return fail(started.fault);
    const text = await exchange.readText(started.response, MAX_EVENT_BYTES);
    if (connection.stopped) return fail(silence(connection.idleSeconds));
    if (Buffer.byteLength(text) > MAX_EVENT_BYTES) return fail(tooLarge('The reply', MAX_EVENT_BYTES));
    const value = parseJson(text);
    if (value !== undefined) return { value: exchange.redactor.hideInJson(value) };
    return fail(started.response.complete ? notAReply(text, url) : brokenOff());
  } finally {
    connection.close();
  }
}

const CANCELLED: Fault = { cause: 'The look-up was stopped.', advice: 'Try again.' };
