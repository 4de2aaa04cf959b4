import type { Rule } from '../../rule';
import { arrayItems } from './array-items';
import { danglingRef } from './dangling-ref';
import { ignoredStrict } from './ignored-strict';
import { implicitStrict } from './implicit-strict';
import { invalidSchema } from './invalid-schema';
import { mixedStrict } from './mixed-strict';
import { requiredProperty } from './required-property';
import { schemaPattern } from './schema-pattern';
import { schemaRoot } from './schema-root';
import { schemaType } from './schema-type';
import { strictKeyword } from './strict-keyword';
import { strictLimit } from './strict-limit';
import { strictLiteral } from './strict-literal';
import { strictObject } from './strict-object';
import { strictRef } from './strict-ref';
import { strictRequired } from './strict-required';
import { strictType } from './strict-type';
import { unknownKeyword } from './unknown-keyword';

/** Those that explain other findings come first. */
export const schemasRules: Rule[] = [
  schemaRoot,
  arrayItems,
  strictKeyword,
  danglingRef,
  ignoredStrict,
  implicitStrict,
  invalidSchema,
  mixedStrict,
  requiredProperty,
  schemaPattern,
  schemaType,
  strictLimit,
  strictLiteral,
  strictObject,
  strictRef,
  strictRequired,
  strictType,
  unknownKeyword,
];
