import type { Rule } from '../../rule';
import { brokenCharacter } from './broken-character';
import { camelCaseField } from './camel-case-field';
import { formatShape } from './format-shape';
import { messageShape } from './message-shape';
import { notARequest } from './not-a-request';
import { partShape } from './part-shape';
import { pastedKey } from './pasted-key';
import { sdkArgument } from './sdk-argument';
import { toolChoiceShape } from './tool-choice-shape';
import { toolShape } from './tool-shape';
import { wrongKindField } from './wrong-kind-field';

/** Those that explain other findings come first. */
export const shapeRules: Rule[] = [
  notARequest,
  brokenCharacter,
  camelCaseField,
  formatShape,
  messageShape,
  partShape,
  pastedKey,
  sdkArgument,
  toolChoiceShape,
  toolShape,
  wrongKindField,
];
