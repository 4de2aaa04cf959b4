import { takes } from '../fact';
import type { Provider } from '../provider';
import { openai, OPENAI_SERVER, SERVER_REQUIREMENTS, serverFacts } from './openai';

/** A deployment can have any name, but by default it has that of its model. */
const upstream: Provider['upstream'] = (name) => {
  const id = name
    .toLowerCase()
    .replace(/^gpt-35-/, 'gpt-3.5-')
    .replace(/^(gpt-[\d.]+-chat)(-\d{4}-\d\d-\d\d)?$/, '$1-latest')
    .replace(/^(.+)\.ft-/, 'ft:$1:');
  return openai.ownModels!.test(id) ? { vendor: 'openai', id } : undefined;
};

export const azure: Provider = {
  ...OPENAI_SERVER,
  id: 'azure',
  name: 'Azure OpenAI',
  serverVariables: { url: 'AZURE_OPENAI_ENDPOINT', key: 'AZURE_OPENAI_API_KEY' },
  serverUrl: (url) => (/^\/(openai)?$/.test(url.pathname) ? `${url.origin}/openai/v1${url.search}` : url.href),
  modelInUrl: /\/deployments\/[^/?]+/,
  keyHeader: 'api-key',
  kinds: ['chat', 'responses'],
  unconfirmedKinds: ['completion'],
  unknownFields: 'unconfirmed',
  upstream,
  requirements: SERVER_REQUIREMENTS,
  facts() {
    const facts = serverFacts(true);
    return { ...facts, chat: [...facts.chat, takes('data_sources user_security_context')] };
  },
};
