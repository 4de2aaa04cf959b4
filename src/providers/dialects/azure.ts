import { takes } from '../fact';
import type { Provider } from '../provider';
import { OPENAI_SERVER, SERVER_REQUIREMENTS, serverFacts } from './openai';

export const azure: Provider = {
  ...OPENAI_SERVER,
  id: 'azure',
  name: 'Azure OpenAI',
  serverVariables: { url: 'AZURE_OPENAI_ENDPOINT', key: 'AZURE_OPENAI_API_KEY' },
  serverUrl: (url) => (/^\/(openai)?$/.test(url.pathname) ? `${url.origin}/openai/v1${url.search}` : url.href),
  keyHeader: 'api-key',
  kinds: ['chat', 'responses'],
  unconfirmedKinds: ['completion'],
  unknownFields: 'unconfirmed',
  requirements: SERVER_REQUIREMENTS,
  facts() {
    const facts = serverFacts(true);
    return { ...facts, chat: [...facts.chat, takes('data_sources user_security_context')] };
  },
};
