import type { Abortable } from 'node:events';
import { ClientRequest, type Agent, type AgentOptions, type IncomingMessage, type RequestOptions } from 'node:http';
import type { LookupFunction } from 'node:net';
import type { Readable } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { isLoopback } from '../providers/destination';
import { proxyFor } from './proxy';
import type { NetworkOptions } from './types';

const DEFAULT_IDLE_SECONDS = 600;

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DRAIN_MS = 1000;

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  /** With a body the request is a POST, without one a GET. */
  body?: string;
  /** In place of `body`, one that is too large to hold. */
  upload?: Readable;
}

/** One request and its response. The idle timer is the only limit on its time. */
export class Connection {
  readonly url: URL;
  /** As the environment spells it, with any password. */
  readonly proxy: string | undefined;
  readonly idleSeconds: number;
  /** Why this side hung up. */
  stopped: 'cancelled' | 'idle' | undefined;
  /** The response is a proxy's refusal to open a tunnel. */
  refusedByProxy = false;

  private readonly controller = new AbortController();
  private response: IncomingMessage | undefined;
  private isReleased = false;
  private timer: NodeJS.Timeout | undefined;
  /** Ends the wait that is going on. */
  private wake = (): void => {};

  constructor(
    private readonly outgoing: Outgoing,
    private readonly options: NetworkOptions,
  ) {
    this.url = new URL(outgoing.url);
    this.proxy = options.proxy === 'environment' ? proxyFor(this.url) : undefined;
    this.idleSeconds = options.idleTimeoutSeconds ?? DEFAULT_IDLE_SECONDS;
    if (options.signal?.aborted) this.cancel();
    options.signal?.addEventListener('abort', this.cancel);
  }

  /** Sends the request and waits for the response's headers. */
  async open(): Promise<IncomingMessage> {
    const request = await this.createRequest();
    this.startTimer();
    return new Promise((resolve, reject) => {
      this.wake = () => reject(new Error('Stopped.'));
      request.on('error', reject).on('response', (response) => resolve((this.response = response)));
      request.on('proxyConnect', ({ statusCode }: IncomingMessage) => (this.refusedByProxy = statusCode !== 200));
      // Routers forget a connection that is quiet for minutes, as it is while a model reasons.
      request.setSocketKeepAlive(true, 30_000);
      const { body, upload } = this.outgoing;
      upload?.on('error', reject).on('data', () => this.timer?.refresh());
      if (upload) upload.pipe(request);
      else request.end(body);
    });
  }

  /**
   * Yields all that has arrived since the last time. Node's own iterator would drop what it still holds when the
   * connection breaks. Whether it did is told by `response.complete`.
   */
  async *read(response: IncomingMessage): AsyncGenerator<Buffer> {
    const body = await decompressed(response);
    let arrived = (): void => {};
    for (const event of ['readable', 'end', 'close', 'error']) body.on(event, () => arrived());
    this.timer?.refresh();
    while (!this.stopped) {
      const bytes = body.read() as Buffer | null;
      if (bytes) {
        this.timer?.refresh();
        yield bytes;
      } else if (body.readableEnded || body.destroyed) {
        return;
      } else {
        await new Promise<void>((resolve) => (arrived = this.wake = resolve));
      }
    }
  }

  /** Waits for a slow listener, which is not the server's silence. */
  async waitFor(listener: Promise<void>): Promise<void> {
    clearTimeout(this.timer);
    await new Promise<void>((resolve, reject) => {
      this.wake = resolve;
      listener.then(resolve, reject);
      if (this.stopped === 'cancelled') resolve();
    });
    this.startTimer();
  }

  hangUp(): void {
    clearTimeout(this.timer);
    const { response, controller } = this;
    if (!this.options.pool || !response || this.stopped) return controller.abort();
    if (this.isReleased || response.readableEnded) return void (this.isReleased = true);
    this.isReleased = true;
    // The connection can be used again once the body has ended, which is usually just after a stream's end marker.
    const giveUp = setTimeout(() => controller.abort(), DRAIN_MS).unref();
    response.on('close', () => clearTimeout(giveUp));
    response.removeAllListeners('readable').resume();
  }

  /** Hangs up, and no longer listens for a cancellation. */
  close(): void {
    this.hangUp();
    this.options.signal?.removeEventListener('abort', this.cancel);
  }

  private readonly cancel = (): void => this.stop('cancelled');

  private stop(reason: 'cancelled' | 'idle'): void {
    this.stopped ??= reason;
    this.hangUp();
    this.wake();
  }

  private startTimer(): void {
    if (this.idleSeconds <= 0 || this.isReleased || this.controller.signal.aborted) return;
    this.timer = setTimeout(() => this.stop('idle'), Math.min(this.idleSeconds * 1000, LONGEST_TIMER_MS));
  }

  private async createRequest(): Promise<ClientRequest> {
    const { url, outgoing } = this;
    const isSecure = url.protocol === 'https:';
    const transport = isSecure ? await import('node:https') : await import('node:http');
    const options: RequestOptions = {
      method: (outgoing.body ?? outgoing.upload) === undefined ? 'GET' : 'POST',
      headers: outgoing.headers,
      signal: this.controller.signal,
      agent: await this.createAgent(transport.Agent),
      ...addressOptions(url),
    };
    this.controller.signal.throwIfAborted();
    // VS Code patches request() for its proxy and certificate settings, and spares only the usual loopback addresses.
    const isRareLoopback = isLoopback(url) && !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname);
    return isRareLoopback
      ? new ClientRequest({ ...urlToHttpOptions(url), ...options })
      : transport.request(url, options);
  }

  private async createAgent(Direct: new (options: AgentOptions) => Agent): Promise<Agent | undefined> {
    const { url, proxy } = this;
    const { pool } = this.options;
    // An agent of ours would turn off the editor's proxy support in some of its modes.
    if (this.options.proxy === 'editor' && !isLoopback(url)) return undefined;
    if (!proxy) return pool?.agentFor(url.protocol, ({ keepAlive }) => new Direct({ keepAlive })) ?? new Direct({});
    const create = (options: { signal: AbortSignal }): Promise<Agent> => proxyAgent(url, proxy, options);
    return pool?.agentFor(url.protocol + proxy, create) ?? create({ signal: this.controller.signal });
  }
}

/** How to choose among the addresses of a URL's host. */
export const addressOptions = ({ hostname }: URL) => ({
  autoSelectFamily: true,
  // Node gives each address 250 ms, which a distant server can miss on all of them.
  ...(hostname === 'localhost' ? { lookup: bothLoopbacks } : { autoSelectFamilyAttemptTimeout: 2000 }),
});

export async function proxyAgent(url: URL, proxy: string, options: AgentOptions & Abortable): Promise<Agent> {
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) throw Object.assign(new Error(), { code: 'BAD_PROXY' });
  if (url.protocol === 'https:') return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options);
  return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options);
}

/** Compression is never asked for, but some gateways apply it anyway. */
async function decompressed(response: IncomingMessage): Promise<Readable> {
  const encoding = response.headers['content-encoding']?.toLowerCase() ?? '';
  if (!['gzip', 'deflate', 'br'].includes(encoding)) return response;
  const zlib = await import('node:zlib');
  const body = encoding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip();
  // A broken connection ends the input, so that what did arrive is still read.
  return response.on('error', () => body.end()).pipe(body);
}

/** Many systems resolve localhost to one family only, and servers often listen on the other. */
const bothLoopbacks: LookupFunction = (_hostname, { all }, callback) => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  process.nextTick(() => (all ? callback(null, addresses) : callback(null, '127.0.0.1', 4)));
};
