import { assistant, calling, chatTool, PNG, saying, toolMessage, user } from '../../lint/rules/requests';
import { testDialect } from '../dialect-tester';

const to = (model) => (fields) => ({ messages: [user], ...fields, model });
const [flash, newer, pro] = ['gemini-3.5-flash', 'gemini-3.8-flash', 'gemini-3.1-pro-preview'].map(to);
// Unlisted ids, so that no shutdown date applies.
const [oldFlash, oldPro] = ['gemini-2.5-flash-test', 'gemini-2.5-pro-test'].map(to);
const google = (options) => ({ extra_body: { google: options } });
const thinking = (config) => google({ thinking_config: config });
const CONFIG = '/extra_body/google/thinking_config';
const toolsAndJson = { tools: [chatTool()], response_format: { type: 'json_object' } };
const image = { type: 'image_url', image_url: { url: `data:image/png;base64,${PNG}` } };

testDialect('gemini', {
  clean: {
    'its own options': flash(
      google({ cached_content: 'cachedContents/a', thinking_config: { thinking_level: 'low' } }),
    ),
    'an effort with a summary': flash({ reasoning_effort: 'minimal', ...thinking({ include_thoughts: true }) }),
    'a budget that the model chooses': oldPro(thinking({ thinking_budget: -1 })),
    'no budget on Flash': oldFlash(thinking({ thinking_budget: 0 })),
    'a name with a dot and a colon': flash({ tools: [chatTool({ name: 'sea.tide:get' })] }),
    'tools with JSON output': flash(toolsAndJson),
    'an answer to continue on an older model': flash({ messages: [user, assistant] }),
    'five stop sequences': flash({ stop: [...'abcde'] }),
  },
  errors: {
    'a seed': [flash({ seed: 1 }), '/seed', 'refused-field'],
    'a null stop': [flash({ stop: null }), '/stop', 'refused-value'],
    'six stop sequences': [flash({ stop: [...'abcdef'] }), '/stop', 'provider-limit'],
    'options outside "extra_body"': [flash({ google: {} }), '/google', 'refused-field'],
    'options outside "google"': [
      flash({ extra_body: { google: {}, thinking_config: {} } }),
      '/extra_body/thinking_config',
      'refused-field',
    ],
    'safety settings': [flash(google({ safety_settings: [] })), '/extra_body/google/safety_settings', 'refused-field'],
    'an effort with a level': [
      flash({ reasoning_effort: 'low', ...thinking({ thinking_level: 'low' }) }),
      '/reasoning_effort',
      'conflicting-fields',
    ],
    'a level that the model lacks': [
      newer(thinking({ thinking_level: 'MINIMAL' })),
      `${CONFIG}/thinking_level`,
      'unsupported-feature',
    ],
    'a level on Gemini 2.5': [
      oldFlash(thinking({ thinking_level: 'low' })),
      `${CONFIG}/thinking_level`,
      'unsupported-feature',
    ],
    'no budget on Pro': [pro(thinking({ thinking_budget: 0 })), `${CONFIG}/thinking_budget`, 'unsupported-feature'],
    'too large a budget': [
      oldFlash(thinking({ thinking_budget: 30_000 })),
      `${CONFIG}/thinking_budget`,
      'unsupported-feature',
    ],
    'tools with JSON output on Gemini 2.5': [oldFlash(toolsAndJson), '/response_format/type', 'conflicting-fields'],
    'a forced call with JSON output': [
      flash({ ...toolsAndJson, tool_choice: 'required' }),
      '/tool_choice',
      'conflicting-fields',
    ],
    'a search tool': [flash({ tools: [{ type: 'web_search' }] }), '/tools/0/type', 'unsupported-tool'],
    'a name that starts with a digit': [
      flash({ tools: [chatTool({ name: '3d' })] }),
      '/tools/0/function/name',
      'function-name',
    ],
    'an answer to continue on a newer model': [
      newer({ messages: [user, assistant] }),
      '/messages/1/role',
      'message-order',
    ],
    'an image in a result': [
      flash({ messages: [user, calling('a'), toolMessage('a', [image]), user] }),
      '/messages/2/content/0/type',
      'part-role',
    ],
    'a file': [
      flash({ messages: [saying({ type: 'file', file: { file_id: 'a' } })] }),
      '/messages/0/content/0/type',
      'refused-value',
    ],
  },
  warnings: {
    'no reasoning on Flash': [flash({ reasoning_effort: 'none' }), '/reasoning_effort', 'unsupported-feature'],
    'a penalty': [flash({ presence_penalty: 0.5 }), '/presence_penalty', 'refused-value'],
    'two choices': [flash({ n: 2 }), '/n', 'unsupported-feature'],
    'a null refusal': [
      flash({ messages: [user, { ...assistant, refusal: null }, user] }),
      '/messages/1/refusal',
      'refused-value',
    ],
    'only a system message': [
      flash({ messages: [{ role: 'system', content: 'Be brief.' }] }),
      '/messages/0/role',
      'message-order',
    ],
    'a call after an answer': [
      flash({ messages: [user, assistant, calling('a'), toolMessage('a'), user] }),
      '/messages/2/role',
      'message-order',
    ],
  },
});
