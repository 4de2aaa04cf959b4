import { noContents, type Api } from './api';

export const completion: Api = {
  name: 'Completions',
  path: '/completions',
  inputField: 'prompt',
  storedInputFields: [],
  limitFields: ['max_tokens'],
  longestName: 0,
  membersPath: () => [],
  resultFor: () => undefined,
  read: noContents,
};
