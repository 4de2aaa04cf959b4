import { RuleSet } from '../../engine';
import type { Request, RuleReport } from '../../rule';
import type { Schema } from './schemas';
import { strictKeyword } from './strict-keyword';
import { strictObject } from './strict-object';
import { strictRef } from './strict-ref';
import { strictRequired } from './strict-required';
import { strictType } from './strict-type';

const STRICT_RULES = new RuleSet([strictObject, strictRequired, strictKeyword, strictType, strictRef]);

/** What would be wrong with a schema if it were strict. */
export function reportsIfStrict(request: Request, schema: Schema): RuleReport[] {
  return STRICT_RULES.run({ ...request, strictSchemas: [schema] });
}
