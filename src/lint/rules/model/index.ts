import type { Rule } from '../../rule';
import { contextWindow } from './context-window';
import { outputLimit } from './output-limit';
import { retiredModel } from './retired-model';
import { samplingWhileReasoning } from './sampling-while-reasoning';
import { toolsWhileReasoning } from './tools-while-reasoning';
import { unknownModel } from './unknown-model';
import { unsupportedFeature } from './unsupported-feature';
import { unsupportedReasoning } from './unsupported-reasoning';
import { wrongEndpoint } from './wrong-endpoint';

export const modelRules: Rule[] = [
  retiredModel,
  unknownModel,
  wrongEndpoint,
  unsupportedReasoning,
  samplingWhileReasoning,
  toolsWhileReasoning,
  unsupportedFeature,
  outputLimit,
  contextWindow,
];
