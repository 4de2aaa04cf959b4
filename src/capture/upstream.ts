import { resolve } from 'node:path';
import type { Endpoint } from '../providers/destination';
import { PROVIDERS } from '../providers/providers';
import { Refusal } from '../text/refusal';
import { Config } from '../workspace/config';
import { bareEndpoint, type EndpointChoice } from '../workspace/endpoint';
import { variablesFor, type Layer, type Variables } from '../workspace/variables';

/** The official SDKs read the first. Their older versions, LangChain and LiteLLM read the second. */
const URL_VARIABLES = ['OPENAI_BASE_URL', 'OPENAI_API_BASE'];
const PROXY_VARIABLE = /^(https?|all)_proxy$/i;

// eslint-disable-next-line no-restricted-syntax -- Where those SDKs go when no variable is set.
const DEFAULT = PROVIDERS.openai;

/** Where a command's requests would go without the relay. Where that is in doubt, the user has to say. */
export function findUpstream(
  { baseUrl, provider }: EndpointChoice,
  variables: Variables = variablesFor({ path: resolve('.env'), config: Config.NONE }),
): Endpoint {
  if (baseUrl !== undefined) return bareEndpoint(baseUrl, '--base-url');
  const [environment] = variables;
  // A .env counts, because the relay's URL in the environment will hide it from a command that loads it.
  for (const layer of variables) {
    const found = endpointIn(layer);
    if (!found) continue;
    if (layer === environment || !environment.get(DEFAULT.keyVariable!)) return found;
    throw new Refusal(
      `There is ${found.source} and ${DEFAULT.keyVariable} in the environment, so requests could be meant for either server. Give --base-url.`,
    );
  }
  if (provider && provider !== DEFAULT.id) {
    throw new Refusal(`--provider ${provider} says how to check requests, not where they go. Give --base-url too.`);
  }
  return bareEndpoint(DEFAULT.baseUrl!, "the SDKs' default");
}

function endpointIn(layer: Layer): Endpoint | undefined {
  const [first, second] = URL_VARIABLES.flatMap((name) => {
    const url = layer.get(name);
    return url ? bareEndpoint(url, `${name} in ${layer.name}`) : [];
  });
  if (!second || second.baseUrl === first!.baseUrl) return first;
  throw new Refusal(`${URL_VARIABLES.join(' and ')} differ in ${layer.name}. Give --base-url.`);
}

/** An environment whose requests go to the relay, and not through a proxy, which could not reach it. */
export function environmentFor(relayUrl: string, env = process.env): NodeJS.ProcessEnv {
  const changed = { ...env, ...Object.fromEntries(URL_VARIABLES.map((name) => [name, relayUrl])) };
  if (!Object.keys(env).some((name) => PROXY_VARIABLE.test(name) && env[name])) return changed;
  const { hostname } = new URL(relayUrl);
  // Some clients know `*` only when it stands alone.
  const withRelay = (list = ''): string => (list.trim() === '*' ? list : list ? `${list},${hostname}` : hostname);
  return {
    ...changed,
    no_proxy: withRelay(env.no_proxy || env.NO_PROXY),
    NO_PROXY: withRelay(env.NO_PROXY || env.no_proxy),
  };
}
