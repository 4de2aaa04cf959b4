import { remove } from '../../json/edit';
import { fixType, takesJsonText, unquoted } from './type-fixes';
import type { Diagnosis, Source, Violation } from './violations';
import { describe, expectation, subject } from './wording';

/** A value of the wrong JSON type. */
export function explainType(violation: Violation, source: Source): Diagnosis {
  const { path } = violation;
  if (violation.needless) {
    const message = `${subject(path)} does not take null. Leave it out instead.`;
    const fix = { title: 'Remove the field', edits: [remove(path)] };
    return { rule: 'wrong-type', cause: 'null', report: { path, message, fix } };
  }
  return {
    rule: 'wrong-type',
    cause: 'shape',
    report: { path, message: messageFor(violation), ...fixType(violation, source) },
  };
}

function messageFor(violation: Violation): string {
  const { path, value, schema, everyItem } = violation;
  const name = subject(path);
  if (typeof value === 'object' && value !== null && takesJsonText(violation)) {
    return `${name} must be a string, not ${describe(value)}. Write the JSON inside a string.`;
  }
  if (everyItem) return `Each item of ${name} must be ${expectation(schema)}.`;
  if (unquoted(violation) !== undefined)
    return `${name} must be ${expectation(schema)}, but its quotes make it a string.`;
  return `${name} must be ${expectation(schema)}, not ${describe(value)}.`;
}
