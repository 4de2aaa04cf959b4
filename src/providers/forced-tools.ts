import { asObject } from '../json/value';
import { refuses, type Fact, type Found } from './fact';

/** Both ways to force a call: `"required"`, and a named function. */
export const isForced = ({ value }: Found): boolean => value === 'required' || asObject(value)?.type === 'function';

export const refusesForcedTools = (details?: Partial<Fact>): Fact =>
  refuses('tool_choice', {
    when: isForced,
    what: 'a forced tool call',
    suggest: 'auto',
    ...details,
  });
