import { noContents, type Api } from './api';

export const completion: Api = {
  name: 'Completions',
  path: '/completions',
  inputField: 'prompt',
  storedInputFields: [],
  limitFields: ['max_tokens'],
  longestName: 0,
  usageIsOptIn: true,
  takesMessages: false,
  strictByDefault: false,
  membersPath: () => [],
  resultFor: () => undefined,
  hasToolsElsewhere: () => false,
  read: noContents,
};
