import type { Rule } from '../../rule';

export const schemasRules: Rule[] = [];
