import { holdsFor, type Request, type Rule } from '../rule';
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

const selections = new Map<string, readonly Rule[]>();

/** The rules that hold for a request's kind and provider. */
export function rulesFor(request: Request): readonly Rule[] {
  const key = `${request.kind} ${request.provider.id}`;
  if (!selections.has(key))
    selections.set(
      key,
      RULES.filter((rule) => holdsFor(rule, request)),
    );
  return selections.get(key)!;
}
