import { set } from '../../../request/edit';
import { asArray } from '../../../request/json';
import { isThinking } from '../../effort';
import type { Report, Request, Rule } from '../../rule';
import { hasToolCalls, sinceUserSpoke, turnsOf } from './turns';

export const reasoningContent: Rule = {
  id: 'reasoning-content',
  severity: 'error',
  summary: 'While it thinks with tools, DeepSeek needs its earlier reasoning back.',
  kinds: ['chat', 'responses'],
  providers: ['deepseek'],
  check(request) {
    if (asArray(request.body.tools).length === 0) return unread(request);
    if (!isThinking(request)) return [];
    return request.kind === 'chat' ? missingInChat(request) : missingInResponses(request);
  },
};

function* unread(request: Request): Iterable<Report> {
  const first = turnsOf(request).find(({ item }) => item.reasoning_content);
  if (!first || request.kind !== 'chat') return;
  const message = 'DeepSeek reads earlier reasoning only in a request that has tools.';
  yield { path: [...first.path, 'reasoning_content'], on: 'key', message, severity: 'hint' };
}

function* missingInChat(request: Request): Iterable<Report> {
  for (const { item, path } of turnsOf(request)) {
    if (item.role !== 'assistant' || item.prefix === true || item.reasoning_content != null) continue;
    const at = [...path, 'reasoning_content'];
    yield {
      path: at,
      message:
        'While thinking is on and there are tools, DeepSeek needs the "reasoning_content" of each earlier answer.',
      // The documentation asks for it on every turn, but only turns that call tools are reported to be refused.
      severity: hasToolCalls(item) ? 'error' : 'warning',
      fix: { title: 'Add an empty "reasoning_content"', edits: [set(at, '', 'content')] },
    };
  }
}

function* missingInResponses(request: Request): Iterable<Report> {
  const steps = sinceUserSpoke(turnsOf(request));
  const call = steps.find(({ item }) => item.type === 'function_call');
  if (!call || steps.some(({ item }) => item.type === 'reasoning' && asArray(item.content).length > 0)) return;
  const message =
    'While thinking is on, DeepSeek is reported to need the "reasoning" item, with its text, before this call.';
  yield { path: [...call.path, 'type'], message, severity: 'warning' };
}
