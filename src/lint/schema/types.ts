import { remove } from '../../request/edit';
import type { Diagnosis, Fault, Source } from './faults';
import { mendType, takesJsonText, unquoted } from './mends';
import { describe, expectation, subject } from './wording';

/** A value of the wrong JSON type. */
export function explainType(fault: Fault, source: Source): Diagnosis {
  const { path } = fault;
  if (fault.needless) {
    const message = `${subject(path)} does not take null. Leave it out instead.`;
    const fix = { title: 'Remove the field', edits: [remove(path)] };
    return { rule: 'wrong-type', nature: 'null', report: { path, message, fix } };
  }
  return { rule: 'wrong-type', nature: 'shape', report: { path, message: word(fault), ...mendType(fault, source) } };
}

function word(fault: Fault): string {
  const { path, value, schema, everyItem } = fault;
  const name = subject(path);
  if (typeof value === 'object' && value !== null && takesJsonText(fault)) {
    return `${name} must be a string, not ${describe(value)}. Write the JSON inside a string.`;
  }
  if (everyItem) return `Each item of ${name} must be ${expectation(schema)}.`;
  if (unquoted(fault) !== undefined) return `${name} must be ${expectation(schema)}, but its quotes make it a string.`;
  return `${name} must be ${expectation(schema)}, not ${describe(value)}.`;
}
