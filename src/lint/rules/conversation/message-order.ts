import type { Rule } from '../../rule';
import { hasToolCalls, turnsOf, type Turn } from './turns';

const isInstruction = ({ item }: Turn): boolean => item.role === 'system' || item.role === 'developer';

export const messageOrder: Rule = {
  id: 'message-order',
  severity: 'warning',
  summary: 'Some providers do not take messages in any order.',
  kinds: ['chat'],
  providers: ['anthropic', 'deepseek'],
  *check(request) {
    const { id } = request.provider;
    const turns = turnsOf(request);
    if (id === 'anthropic') {
      const late = turns.find((turn, at) => at > 0 && isInstruction(turn) && !isInstruction(turns[at - 1]!));
      const message = 'Anthropic moves this to the start, into one system prompt with any others.';
      if (late) yield { path: [...late.path, 'role'], message, severity: 'hint' };
    }

    const last = turns.at(-1);
    if (id !== 'deepseek' || last?.item.role !== 'assistant' || hasToolCalls(last.item)) return;
    const before = turns.at(-2)?.item;
    if (before?.role !== 'assistant' || hasToolCalls(before)) return;
    const message = 'DeepSeek is reported to refuse a conversation that ends with two assistant messages. Join them.';
    yield { path: [...last.path, 'role'], message };
  },
};
