import type { Rule } from '../../rule';

export const fieldsRules: Rule[] = [];
