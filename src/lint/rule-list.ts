import { BATCH_RULES } from './batch';
import { EXPECTATION_RULES } from './expectation';
import { FACT_RULES } from './facts';
import type { RuleInfo } from './rule';
import * as rules from './rules';
import { SCHEMA_RULES } from './schema';
import { TEXT_RULES } from './text-findings';

/** Every id that a finding can carry. Each has a page in docs/rules. */
export const ALL_RULES: readonly RuleInfo[] = [
  ...TEXT_RULES,
  ...SCHEMA_RULES,
  ...FACT_RULES,
  ...BATCH_RULES,
  ...EXPECTATION_RULES,
  ...Object.values(rules),
];
