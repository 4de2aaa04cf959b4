import type { Rule } from './rule';
import { RULES } from './rules';
import { SCHEMA_RULES } from './schema';
import { TEXT_RULES } from './text-findings';

/** Every id that a finding can carry. Each has a page in docs/rules. */
export const CATALOGUE: readonly Omit<Rule, 'check'>[] = [...TEXT_RULES, ...SCHEMA_RULES, ...RULES];
