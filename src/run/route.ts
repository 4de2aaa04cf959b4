import type { RequestOptions } from 'node:http';
import type { LookupFunction } from 'node:net';
import { urlToHttpOptions } from 'node:url';
import { isLoopback } from '../providers/destination';
import { proxyFor } from './proxy';
import type { NetworkOptions } from './types';

/** How a URL is reached. */
export interface Route {
  url: URL;
  /** As the environment spells it, with any password. */
  proxy: string | undefined;
  /** An agent of ours would turn off the editor's proxy support in some of its modes. */
  usesEditorAgent: boolean;
  /** VS Code patches request() for its proxy and certificate settings, and spares only the usual loopback addresses. */
  isRareLoopback: boolean;
  options: RequestOptions;
}

export function routeTo(address: string, settings: NetworkOptions['proxy']): Route {
  const url = new URL(address);
  const { protocol, hostname, port, path } = urlToHttpOptions(url);
  return {
    url,
    proxy: settings === 'environment' ? proxyFor(url) : undefined,
    usesEditorAgent: settings === 'editor' && !isLoopback(url),
    isRareLoopback: isLoopback(url) && !['localhost', '127.0.0.1', '[::1]'].includes(url.hostname),
    options: { protocol, hostname, port, path, ...addressOptions(url) },
  };
}

/** How to choose among the addresses of a URL's host. */
export const addressOptions = ({ hostname }: URL) => ({
  autoSelectFamily: true,
  // Node gives each address 250 ms, which a distant server can miss on all of them.
  ...(hostname === 'localhost' ? { lookup: bothLoopbacks } : { autoSelectFamilyAttemptTimeout: 2000 }),
});

/** Many systems resolve localhost to one family only, and servers often listen on the other. */
const bothLoopbacks: LookupFunction = (_hostname, { all }, callback) => {
  const addresses = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  process.nextTick(() => (all ? callback(null, addresses) : callback(null, '127.0.0.1', 4)));
};
