import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { finished, pipeline } from 'node:stream';

/** These are about one connection, not about the message. */
const HOP_BY_HOP = /^(host|connection|keep-alive|proxy-(connection|authorization)|te|upgrade|expect|http2-settings)$/i;
/** Node unpacks a chunked reply, and the client may speak another version of HTTP. */
const FRAMING = /^(transfer-encoding|trailer)$/i;

/** Told when a client is still waiting, and no reply will come. */
type OnFailure = (error: Error) => void;

/** Joins a client's request to the one made for it. When either side hangs up, so does the other. */
export function passRequest(
  incoming: IncomingMessage,
  outgoing: ClientRequest,
  response: ServerResponse,
  onFailure: OnFailure,
): void {
  // The agent for HTTP proxies sends the headers twice if a body is begun before it has connected.
  incoming.pause();
  outgoing.on('socket', () => incoming.pipe(outgoing));
  // The rest of a body is read even if the server is gone, so that it can be saved.
  outgoing.on('close', () => incoming.unpipe(outgoing).resume());
  response.on('close', () => response.writableFinished || outgoing.destroy());

  outgoing.on('error', (error) => {
    if (response.headersSent || response.destroyed) return;
    onFailure(error);
    finished(incoming, () => response.destroy());
  });
  outgoing.on('response', (reply) => {
    response.sendDate = false;
    // The headers go at once, but in one packet with any of the body that came with them.
    incoming.socket.cork();
    setImmediate(() => incoming.socket.uncork());
    response.writeHead(reply.statusCode!, reply.statusMessage, endToEnd(reply, FRAMING)).flushHeaders();
    // A reply that broke off must not look whole.
    reply.on('error', () => response.socket?.destroySoon()).pipe(response);
  });
}

export function passWebSocket(client: Socket, outgoing: ClientRequest, onFailure: OnFailure): void {
  const hangUp = (): unknown => client.destroy();
  const writeHead = (reply: IncomingMessage): unknown =>
    client.write(headOf(`HTTP/1.1 ${reply.statusCode} ${reply.statusMessage}`, reply, FRAMING));
  client.on('error', hangUp).on('close', () => outgoing.destroy());

  outgoing.on('error', (error) => {
    if (!client.destroyed) onFailure(error);
    hangUp();
  });
  outgoing.on('response', (refusal) => {
    writeHead(refusal);
    pipeline(refusal, client, hangUp);
  });
  outgoing.on('upgrade', (reply, server, head) => {
    writeHead(reply);
    server.unshift(head);
    pipeline(client, server, client, hangUp);
  });
  outgoing.end();
}

/** The headers to pass on. Names keep their spelling, and a repeated header its values. */
export function endToEnd(message: IncomingMessage, alsoDropped?: RegExp): Record<string, string[]> {
  const headers = new Map<string, [name: string, values: string[]]>();
  for (const [name, value] of headersOf(message)) {
    if (HOP_BY_HOP.test(name) || alsoDropped?.test(name)) continue;
    const header = headers.get(name.toLowerCase()) ?? [name, []];
    header[1].push(value);
    headers.set(name.toLowerCase(), header);
  }
  return Object.fromEntries(headers.values());
}

/** A message's first line and headers, as they are sent. */
export function headOf(firstLine: string, message: IncomingMessage, dropped: RegExp): Buffer {
  const lines = headersOf(message).flatMap(([name, value]) => (dropped.test(name) ? [] : `${name}: ${value}`));
  return Buffer.from([firstLine, ...lines, '', ''].join('\r\n'), 'latin1');
}

const headersOf = ({ rawHeaders }: IncomingMessage): [name: string, value: string][] =>
  rawHeaders.flatMap((name, index) => (index % 2 === 0 ? [[name, rawHeaders[index + 1]!]] : []));
