import type { Rule } from '../../rule';

export const conversationRules: Rule[] = [];
