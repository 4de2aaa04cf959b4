import type { Rule } from '../../rule';

export const providerRules: Rule[] = [];
