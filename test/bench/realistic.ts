// Chat requests with the mix that programs' recorded traffic has. docs/performance.md compares the two.

/** How many of 100 requests name each group of models. Most fixtures name one that is retired, or soon will be. */
const MODELS = [
  [17, 'gpt-4o'],
  [11, 'gpt-3.5-turbo'],
  [7, 'gpt-4o-mini'],
  [8, 'gpt-5-mini gpt-5-mini gpt-5'],
  [
    9,
    'gpt-5.4-mini gpt-4.1-nano gpt-4.1-mini gpt-4 gpt-4-turbo o3-mini o1-mini o4-mini gpt-5-nano gpt-5.6-sol gpt-6-luna',
  ],
  [7, 'mistral-medium-latest mistral-large-latest mistral-small-latest magistral-medium-latest ministral-8b-latest'],
  [
    5,
    'claude-sonnet-4-6 claude-haiku-4-5 deepseek-chat deepseek-reasoner gemini-2.5-flash gemini-2.5-pro gpt-5.2-prro',
  ],
];
/** The rest go to gateways and local servers, which lint cannot tell from the id. */
const OWNERS = 'openai anthropic google meta-llama qwen deepseek-ai mistralai z-ai'.split(' ');
const SIZES = '8b 32b 70b 120b mini flash'.split(' ');

const WORDS = (
  'the a of to and in is for with that this what how please order weather city report customer answer find latest ' +
  'number summary document question between example result should could about write explain short list each from'
).split(' ');

/** All differ, and every run gives the same ones. */
export function realisticRequests(count) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const chance = (percent) => random() * 100 < percent;
  const between = (least, most) => least + Math.floor(random() * (most - least + 1));
  const pick = (list) => list[between(0, list.length - 1)];
  const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
  const weighted = (choices) => {
    let left = random() * 100;
    return choices.find(([percent]) => (left -= percent) < 0)?.[1];
  };
  const sentence = () => `${times(between(5, 12), () => pick(WORDS)).join(' ')}${pick(['.', '?', ':', '.\n'])}`;
  const prose = (sentences) => times(sentences, sentence).join(' ');
  const name = () => `${pick(WORDS)}_${pick(WORDS)}`;

  const value = (depth) =>
    weighted([
      [70, () => ({ type: 'string', ...(chance(30) && { description: sentence() }) })],
      [15, () => ({ type: pick(['integer', 'number', 'boolean']) })],
      [6, () => ({ type: 'string', enum: [...new Set(times(3, name))] })],
      [6, () => ({ type: 'array', items: { type: 'string' } })],
      [100, () => (depth < 2 ? object(depth + 1) : { type: 'string' })],
    ])();
  const object = (depth = 0) => {
    const count = weighted([[35, 0], [50, 1], [12, 2]]) ?? 4; // prettier-ignore
    const properties = Object.fromEntries(times(depth > 0 ? 2 : count, () => [name(), value(depth)]));
    const required = Object.keys(properties);
    return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
  };
  const newTool = (n) => ({
    type: 'function',
    function: {
      name: `${name()}_${n}`,
      description: chance(50) ? '' : prose(between(1, 3)),
      parameters: object(),
      ...(chance(33) && { strict: true }),
    },
  });
  // Four in five sets of tools have been sent before.
  const toolSets = new Map();
  const toolsOf = (count) => {
    const known = toolSets.get(count) ?? toolSets.set(count, []).get(count);
    if (known.length === 0 || chance(20)) known.push(times(count, newTool));
    return pick(known.slice(-10));
  };

  const attachment = () => {
    const data = (start) => Buffer.concat([Buffer.from(start, 'latin1'), Buffer.from(prose(between(80, 420)))]);
    const inline = (type, start) => `data:${type};base64,${data(start).toString('base64')}`;
    if (chance(25)) return { type: 'image_url', image_url: { url: `https://example.com/${name()}.png` } };
    return chance(35)
      ? { type: 'image_url', image_url: { url: inline('image/png', '\x89PNG\r\n\x1a\n') } }
      : { type: 'file', file: { filename: 'a.pdf', file_data: inline('application/pdf', '%PDF-1.4\n') } };
  };
  const content = () => {
    const text = prose(chance(12) ? between(15, 130) : between(1, 2));
    if (chance(7)) return [{ type: 'text', text }, attachment()];
    return chance(7) ? [{ type: 'text', text }] : text;
  };
  const toolRound = (model, tools) => {
    const long = `call_${times(4, () => between(1e8, 2e9).toString(36)).join('')}`;
    const id = /^m[a-z]+stral/.test(model) ? long.slice(-9) : long;
    const call = { name: pick(tools).function.name, arguments: JSON.stringify({ [name()]: pick(WORDS) }) };
    return [
      { role: 'assistant', content: null, tool_calls: [{ id, type: 'function', function: call }] },
      { role: 'tool', tool_call_id: id, content: prose(between(1, 3)) },
    ];
  };

  /** How many of 100 requests have each option. */
  const options = [
    [90, () => ({ stream: false })],
    [25, () => ({ n: 1 })],
    [8, () => ({ top_p: 1 })],
    [8, () => ({ stream: true, stream_options: { include_usage: true } })],
    [7, () => ({ temperature: pick([0, 0.7, 1]) })],
    [4, () => ({ response_format: { type: 'json_schema', json_schema: { name: name(), schema: object(1) } } })],
    [3, () => ({ [pick(['max_completion_tokens', 'max_tokens'])]: 500 })],
    [2, () => ({ frequency_penalty: 0, presence_penalty: 0 })],
    [3, () => pick([{ stop: ['END'] }, { user: name() }, { prompt_cache_key: name() }, { logprobs: false }])],
  ];
  const gatewayOptions = [
    { provider: { sort: 'price' } },
    { reasoning: { effort: 'low' } },
    { top_k: 40 },
    { reasoning_format: 'parsed' },
  ];

  return times(count, () => {
    const models = weighted(MODELS);
    const tools = toolsOf(weighted([[50, 0], [30, 1], [12, 2], [6.5, 4]]) ?? 21); // prettier-ignore
    const rounds = tools.length > 0 && chance(48) ? pick([1, 1, 1, 1, 2]) : 0;
    const model = models ? pick(models.split(' ')) : `${pick(OWNERS)}/model-${pick(SIZES)}`;
    const request = {
      model,
      messages: [
        ...(chance(25) ? [{ role: 'system', content: prose(between(1, 4)) }] : []),
        ...(chance(7) ? ['user', 'assistant'].map((role) => ({ role, content: sentence() })) : []),
        { role: 'user', content: content() },
        ...times(rounds, () => toolRound(model, tools)).flat(),
      ],
      ...(tools.length > 0 && { tools, ...(chance(80) && { tool_choice: pick(['auto', 'auto', 'required']) }) }),
      ...Object.assign({}, ...options.flatMap(([percent, make]) => (chance(percent) ? make() : []))),
      ...(/^(gpt-5|o3|o4)/.test(model) && chance(20) && { reasoning_effort: 'low' }),
      ...(!models && chance(25) && pick(gatewayOptions)),
    };
    // Some recorders sort the keys.
    return chance(55) ? withSortedKeys(request) : request;
  });
}

function withSortedKeys(value) {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (typeof value !== 'object' || value === null) return value;
  const keys = Object.keys(value).sort();
  return Object.fromEntries(keys.map((key) => [key, withSortedKeys(value[key])]));
}
