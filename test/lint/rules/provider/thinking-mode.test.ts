import { chat, chatTools } from '../../bodies';
import { testRule } from '../../rule-tester';

const flash = (fields = {}) => chat('deepseek-flash', fields);
const off = { thinking: { type: 'disabled' } };
const on = { thinking: { type: 'enabled' }, reasoning_effort: 'none' };
const forced = { tools: chatTools, tool_choice: 'required' };
const STOP = 'Set "thinking" to {"type":"disabled"}';

testRule('thinking-mode', {
  defaults: { provider: 'deepseek' },
  clean: {
    'thinking disabled': flash({ ...off, ...forced, temperature: 0 }),
    'effort none': flash({ reasoning_effort: 'none', ...forced }),
    'the old name for not thinking': chat('deepseek-chat', forced),
    'a top_p that Flash uses': flash({ top_p: 0.97 }),
    'a top_p that Pro uses': chat('deepseek-v4-pro', { ...off, top_p: 0.5 }),
  },
  flagged: {
    'a forced call by default': {
      body: flash(forced),
      at: '/tool_choice',
      underlines: '"required"',
      message: 'DeepSeek refuses to force a tool call while it thinks, as it does by default.',
      suggestions: {
        [STOP]: flash({ ...forced, ...off }),
        'Set "tool_choice" to "auto"': flash({ ...forced, tool_choice: 'auto' }),
      },
    },
    'thinking that overrides the effort': {
      body: flash({ ...on, temperature: 0 }),
      at: '/temperature',
      underlines: '"temperature"',
      severity: 'warning',
      message: 'DeepSeek ignores "temperature" while it thinks.',
      suggestions: { 'Remove "temperature"': flash(on), [STOP]: flash({ ...on, ...off, temperature: 0 }) },
    },
    'a low top_p on Flash': {
      body: flash({ top_p: 0.5 }),
      at: '/top_p',
      underlines: '"top_p"',
      severity: 'warning',
      message: /raises "top_p" to 0.95/,
      suggestions: { 'Remove "top_p"': flash() },
    },
    'top_p on Flash without thinking': {
      body: flash({ ...off, top_p: 0.5 }),
      at: '/top_p',
      underlines: '"top_p"',
      severity: 'warning',
      message: /unless it thinks/,
      suggestions: { 'Remove "top_p"': flash(off) },
    },
    'top_p on Pro while thinking': {
      body: chat('deepseek-v4-pro', { top_p: 0.5 }),
      at: '/top_p',
      underlines: '"top_p"',
      severity: 'warning',
      message: /while it thinks/,
      suggestions: { 'Remove "top_p"': chat('deepseek-v4-pro') },
    },
    'an effort without thinking': {
      body: flash({ ...off, reasoning_effort: 'high' }),
      at: '/reasoning_effort',
      underlines: '"reasoning_effort"',
      severity: 'warning',
      message: /ignores or refuses/,
      suggestions: { 'Remove "reasoning_effort"': flash(off) },
    },
  },
});
