import type { Provider } from '../provider';

export const xai: Provider = {
  id: 'xai',
  name: 'xAI',
  baseUrl: 'https://api.x.ai/v1',
  keyVariable: 'XAI_API_KEY',
  kinds: ['chat', 'responses'],
  unconfirmedKinds: ['completion'],
  unknownFields: 'unconfirmed',
  takesIncludeUsage: true,
  storesResponses: true,
  ownModels: /^grok-[^:/]+$/,
};
