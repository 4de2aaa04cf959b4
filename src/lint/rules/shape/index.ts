import type { Rule } from '../../rule';

export const shapeRules: Rule[] = [];
