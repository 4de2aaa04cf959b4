import assert from 'node:assert/strict';
import { llmreq, scratch } from '../../support/cli';
import { testDialect } from '../dialect-tester';
import { answer, bodiesFor, manyTools, tool, user } from '../small-bodies';

describe('xAI', () => {
  it('gets a Grok request, with its own key', async () => {
    const cwd = scratch({ 'a.chat.json': '{"model": "grok-4.6", "messages": [{"role": "user", "content": "Hi"}]}' });
    const env = { XAI_API_KEY: 'for-xai', OPENAI_BASE_URL: 'https://gateway.example.com/v1' };
    const { stdout } = await llmreq(['run', 'a.chat.json', '--dry-run'], { cwd, env });
    assert.match(stdout, /^POST https:\/\/api\.x\.ai\/v1\/chat\/completions$/m);
    assert.match(stdout, /Key from XAI_API_KEY/);
  });
});

const { chat, talk, responses } = bodiesFor('grok-4.6');
const withSchema = (more) => chat({ tools: [tool({ type: 'object', properties: {}, ...more })] });
const withTool = (one) => responses({ tools: [one] });
const parameters = '/tools/0/function/parameters';

testDialect('xai', {
  clean: {
    'an open schema with a value of any type': withSchema({
      properties: { a: {}, b: { type: 'string', minLength: 1 } },
    }),
    'a choice between objects': withSchema({ anyOf: [{ type: 'object', required: ['a'] }, { type: 'object' }] }),
    'a stop sequence for a model that does not reason': chat({ model: 'grok-4.20-0309-non-reasoning', stop: ['.'] }),
    'no reasoning for Grok 4.3': chat({ model: 'grok-4.3', reasoning_effort: 'none' }),
    '200 tools': chat({ tools: manyTools(200) }),
    'its own options in Responses': responses({
      max_turns: 2,
      seed: 1,
      top_k: 4,
      logprobs: true,
      include: ['no_inline_citations'],
    }),
    'its own tools': responses({
      tools: [
        { type: 'x_search', allowed_x_handles: ['a'] },
        { type: 'web_search', excluded_domains: ['example.com'] },
        { type: 'code_interpreter' },
      ],
    }),
  },
  errors: {
    'a penalty, even of 0': [chat({ frequency_penalty: 0 }), '/frequency_penalty', 'unsupported-feature'],
    'a stop sequence': [chat({ stop: ['.'] }), '/stop', 'unsupported-feature'],
    'no reasoning': [responses({ reasoning: { effort: 'none' } }), '/reasoning/effort', 'unsupported-reasoning'],
    'an effort for Grok 4.20': [
      chat({ model: 'grok-4.20-0309-reasoning', reasoning_effort: 'low' }),
      '/reasoning_effort',
      'unsupported-reasoning',
    ],
    'a multi-agent model in chat': [chat({ model: 'grok-4.20-multi-agent-0309' }), '/model', 'wrong-endpoint'],
    'a video model': [chat({ model: 'grok-imagine-video' }), '/model', 'wrong-endpoint'],
    'Live Search': [chat({ search_parameters: { mode: 'auto' } }), '/search_parameters', 'refused-field'],
    'a choice with no tools': [chat({ tool_choice: 'auto' }), '/tool_choice', 'needs-tools'],
    '351 tools': [chat({ tools: manyTools(351) }), '/tools', 'provider-limit'],
    'an answer with no parts': [talk(user, { ...answer, content: [] }, user), '/messages/1/content', 'empty-content'],
    'a choice between required names': [
      withSchema({ oneOf: [{ required: ['a'] }, { required: ['b'] }] }),
      `${parameters}/oneOf`,
      'schema-root',
    ],
    'true as a schema': [withSchema({ properties: { a: true } }), `${parameters}/properties`, 'strict-keyword'],
    'instructions with an earlier response': [
      responses({ instructions: 'Be brief.', previous_response_id: 'a' }),
      '/instructions',
      'conflicting-fields',
    ],
    'metadata in Responses': [responses({ metadata: { a: 'b' } }), '/metadata', 'refused-field'],
    'a custom tool': [withTool({ type: 'custom', name: 'f' }), '/tools/0/type', 'unsupported-tool'],
    "OpenAI's search options": [
      withTool({ type: 'web_search', search_context_size: 'low' }),
      '/tools/0/search_context_size',
      'refused-field',
    ],
    'six domains': [
      withTool({ type: 'web_search', allowed_domains: [...'abcdef'] }),
      '/tools/0/allowed_domains',
      'provider-limit',
    ],
    'both lists of handles': [
      withTool({ type: 'x_search', allowed_x_handles: ['a'], excluded_x_handles: ['b'] }),
      '/tools/0/excluded_x_handles',
      'conflicting-fields',
    ],
  },
  warnings: {
    'null in an enum': [
      withSchema({ properties: { a: { type: ['string', 'null'], enum: ['x', null] } } }),
      `${parameters}/properties/a/enum`,
      'strict-keyword',
    ],
    "an assistant's name": [talk(user, { ...answer, name: 'Bot' }, user), '/messages/1/name', 'message-name'],
    'an empty message': [talk({ ...user, content: '' }), '/messages/0/content', 'empty-content'],
    'a slash in an enum': [
      withSchema({ properties: { a: { enum: ['a/b'] } } }),
      `${parameters}/properties/a/enum`,
      'strict-keyword',
    ],
    'a reference to an item': [
      responses({ input: [{ type: 'item_reference', id: 'a' }, user] }),
      '/input/0/type',
      'refused-value',
    ],
  },
});
