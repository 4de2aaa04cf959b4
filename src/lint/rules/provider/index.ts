import type { Rule } from '../../rule';
import { foreignField } from './foreign-field';
import { ignoredField } from './ignored-field';
import { providerLimit } from './provider-limit';
import { refusedField } from './refused-field';
import { refusedValue } from './refused-value';
import { thinkingMode } from './thinking-mode';
import { unservedKind } from './unserved-kind';

export const providerRules: Rule[] = [
  unservedKind,
  foreignField,
  refusedField,
  refusedValue,
  providerLimit,
  ignoredField,
  thinkingMode,
];
