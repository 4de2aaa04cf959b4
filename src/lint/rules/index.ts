import type { Kind } from '../../request/kind';
import type { Rule } from '../rule';
import { conversationRules } from './conversation';
import { fieldsRules } from './fields';
import { modelRules } from './model';
import { providerRules } from './provider';
import { schemasRules } from './schemas';
import { shapeRules } from './shape';

/** From the broadest fault to the finest: of two reports that explain each other, the earlier stands. */
export const RULES: readonly Rule[] = [
  ...shapeRules,
  ...providerRules,
  ...modelRules,
  ...fieldsRules,
  ...conversationRules,
  ...schemasRules,
];

const rulesOf = (kind: Kind): Rule[] => RULES.filter(({ kinds }) => kinds?.includes(kind) ?? true);

export const RULES_OF_KIND: Record<Kind, readonly Rule[]> = {
  chat: rulesOf('chat'),
  completion: rulesOf('completion'),
  responses: rulesOf('responses'),
};
