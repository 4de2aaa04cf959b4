import type { Rule } from '../../rule';
import { audioData } from './audio-data';
import { builtInTool } from './built-in-tool';
import { danglingReasoning } from './dangling-reasoning';
import { duplicateId } from './duplicate-id';
import { duplicateTool } from './duplicate-tool';
import { emptyContent } from './empty-content';
import { emptyToolCalls } from './empty-tool-calls';
import { fileData } from './file-data';
import { functionName } from './function-name';
import { imageUrl } from './image-url';
import { invalidId } from './invalid-id';
import { messageName } from './message-name';
import { messageOrder } from './message-order';
import { misplacedPrefix } from './misplaced-prefix';
import { missingReasoningItem } from './missing-reasoning-item';
import { missingThoughtSignature } from './missing-thought-signature';
import { orphanToolResult } from './orphan-tool-result';
import { partRole } from './part-role';
import { partSource } from './part-source';
import { reasoningContent } from './reasoning-content';
import { reasoningItemField } from './reasoning-item-field';
import { toolArguments } from './tool-arguments';
import { toolResultOrder } from './tool-result-order';
import { unansweredToolCall } from './unanswered-tool-call';
import { unstoredItem } from './unstored-item';
import { unsupportedRole } from './unsupported-role';
import { unsupportedTool } from './unsupported-tool';

export const conversationRules: Rule[] = [
  audioData,
  builtInTool,
  danglingReasoning,
  duplicateId,
  duplicateTool,
  emptyContent,
  emptyToolCalls,
  fileData,
  functionName,
  imageUrl,
  invalidId,
  messageName,
  messageOrder,
  misplacedPrefix,
  missingReasoningItem,
  missingThoughtSignature,
  orphanToolResult,
  partRole,
  partSource,
  reasoningContent,
  reasoningItemField,
  toolArguments,
  toolResultOrder,
  unansweredToolCall,
  unstoredItem,
  unsupportedRole,
  unsupportedTool,
];
