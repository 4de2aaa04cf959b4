import { isOwnField } from '../../../providers/dialects';
import { rename } from '../../../request/edit';
import type { Rule } from '../../rule';
import { knownFields } from '../../schema';
import { STRANGERS } from './counterparts';
import { strayFieldSeverity } from './reshape';

export const camelCaseField: Rule = {
  id: 'camel-case-field',
  severity: 'error',
  summary: 'Field names are snake_case, whatever a JavaScript, Java or .NET SDK calls them.',
  *check(request) {
    const { kind, body } = request;
    for (const field in body) {
      if (!/[A-Z]/.test(field)) continue;
      const name = field.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
      const isReal = knownFields(kind).includes(name) || isOwnField(request.provider.id, kind, name);
      if (!isReal && !Object.hasOwn(STRANGERS[kind], name)) continue;
      const isFree = body[name] === undefined;
      const isNeeded = isFree && /^(model|messages)$/.test(name);
      yield {
        path: [field],
        on: 'key',
        message: `In a request, "${field}" is spelt "${name}".`,
        severity: isNeeded ? 'error' : strayFieldSeverity(request),
        fix: isFree ? { title: `Rename to "${name}"`, edits: [rename([field], name)] } : undefined,
        explains: isFree ? [[field], [name]] : [[field]],
      };
    }
  },
};
