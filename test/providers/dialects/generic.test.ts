import { testDialect } from '../dialect-tester';

const chat = (more) => ({ model: 'm', messages: [{ role: 'user', content: 'Hi' }], ...more });

testDialect('generic', {
  clean: {
    'a schema with no name': chat({
      response_format: { type: 'json_schema', json_schema: { schema: { type: 'object' } } },
    }),
    'a forced function with no type': chat({
      tools: [{ type: 'function', function: { name: 'f' } }],
      tool_choice: { function: { name: 'f' } },
    }),
    'an effort under "reasoning"': chat({ reasoning: { effort: 'low' } }),
  },
  warnings: { 'a list in the metadata': [chat({ metadata: { tags: ['a'] } }), '/metadata/tags', 'wrong-type'] },
});
