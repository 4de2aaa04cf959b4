import type { Rule } from '../../rule';
import { conflictingFields } from './conflicting-fields';
import { defaultTokenLimit } from './default-token-limit';
import { dependentField } from './dependent-field';
import { deprecatedField } from './deprecated-field';
import { jsonModeWord } from './json-mode-word';
import { missingInput } from './missing-input';
import { needsTools } from './needs-tools';
import { temperatureWithTopP } from './temperature-with-top-p';
import { undeclaredTool } from './undeclared-tool';

export const fieldsRules: Rule[] = [
  dependentField,
  conflictingFields,
  needsTools,
  undeclaredTool,
  jsonModeWord,
  missingInput,
  defaultTokenLimit,
  temperatureWithTopP,
  deprecatedField,
];
