import fc from 'fast-check';
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ParsedText } from '../../src/json/parse';
import { headersFor } from '../../src/providers/destination';
import { Configs } from '../../src/workspace/configs';
import { lintProvider, NoEndpoint, resolveEndpoint } from '../../src/workspace/endpoint';
import { missingKey, originVariable, resolveDestination } from '../../src/workspace/keys';
import { routingOf } from '../../src/workspace/request-file';
import { variablesFor } from '../../src/workspace/variables';
import { scratch } from '../support/cli';

const OPENAI = 'https://api.openai.com/v1';
const OTHER = 'https://llm.example.com/v1';
const gateway = (baseUrl) => ({
  endpoints: { gateway: { provider: 'openai', baseUrl } },
  routes: [{ models: '*', endpoint: 'gateway' }],
});

function setUp({ model = 'gpt-6-luna', name = 'a.chat.json', config, dotenv, env = {} }) {
  const folder = scratch({ ...(config && { 'llmreq.json': config }), ...(dotenv && { '.env': dotenv }) });
  const path = join(folder, name);
  const file = {
    path,
    kind: 'chat',
    parsed: new ParsedText(JSON.stringify({ model })),
    config: new Configs().for(path),
  };
  return { file, variables: variablesFor(file, env) };
}

function resolve({ choice = {}, stored, ...given }) {
  const { file, variables } = setUp(given);
  return resolveDestination(resolveEndpoint(routingOf(file), choice, variables), { variables, stored });
}

describe('the endpoint', () => {
  const routes = [
    { files: 'local/**', rules: {} },
    { files: 'local', endpoint: 'ollama' },
    { models: 'gpt-*', endpoint: 'groq' },
  ];
  const cases = {
    'a flag, before a route': [{ config: { routes }, choice: { endpoint: 'vllm' } }, 'vllm http://localhost:8000/v1'],
    'the first route that names one': [
      { config: { routes }, name: 'local/x/a.chat.json' },
      'ollama http://localhost:11434/v1',
    ],
    'a route, before OPENAI_BASE_URL': [
      { config: { routes }, env: { OPENAI_BASE_URL: OTHER } },
      'groq https://api.groq.com/openai/v1',
    ],
    'a route for a model id with a slash': [{ config: gateway(OTHER), model: 'org/model:8b' }, `openai ${OTHER}`],
    'OPENAI_BASE_URL, as a generic server': [{ env: { OPENAI_BASE_URL: `${OTHER}/` } }, `generic ${OTHER}`],
    'the environment, before .env': [
      { env: { OPENAI_BASE_URL: OTHER }, dotenv: 'OPENAI_BASE_URL=https://b.example' },
      `generic ${OTHER}`,
    ],
    "another vendor's own, despite OPENAI_BASE_URL": [
      { model: 'deepseek-flash', env: { OPENAI_BASE_URL: OTHER } },
      'deepseek https://api.deepseek.com',
    ],
    "the model's vendor": [{ model: 'ft:gpt-4.1:acme::x' }, `openai ${OPENAI}`],
    "a vendor, by a bare URL's origin": [
      { model: 'x', choice: { baseUrl: 'https://eu.api.openai.com/v1' } },
      'openai https://eu.api.openai.com/v1',
    ],
    "the named provider's, not the vendor's": [{ choice: { provider: 'ollama' } }, 'ollama http://localhost:11434/v1'],
    'Azure, by its variable': [
      { choice: { endpoint: 'azure' }, env: { AZURE_OPENAI_ENDPOINT: 'https://r.example/' } },
      'azure https://r.example/openai/v1',
    ],
  };
  for (const [name, [given, expected]] of Object.entries(cases)) {
    it(`is ${name}`, () => {
      const { provider, baseUrl } = resolve(given).endpoint;
      assert.equal(`${provider.id} ${baseUrl}`, expected);
    });
  }

  for (const model of [
    'gpt-oss-20b',
    'deepseek-r1:8b',
    'deepseek-v4-pro:cloud',
    'openai/gpt-6-luna',
    'mistral',
    'gpt2',
    null,
  ]) {
    it(`is never guessed for ${model}`, () => assert.throws(() => resolve({ model }), NoEndpoint));
  }

  it('refuses a URL with a password, without repeating it', () => {
    assert.throws(
      () => resolve({ choice: { baseUrl: 'https://me:hunter2@a.example' } }),
      ({ message }) => /password/.test(message) && !message.includes('hunter2'),
    );
  });

  it('gives lint its provider from choices, routes and the model id', () => {
    const providers = [
      [{}, { endpoint: 'groq' }],
      [{ config: gateway(OTHER), model: 'x' }],
      [{ model: 'deepseek-flash' }],
      [{ model: 'x' }],
    ];
    assert.deepEqual(
      providers.map(([given, choice]) => lintProvider(routingOf(setUp(given).file), choice).id),
      ['groq', 'openai', 'deepseek', 'generic'],
    );
  });
});

describe('the key', () => {
  const env = { OPENAI_API_KEY: 'env' };
  const cases = {
    'comes from secret storage first': [{ stored: 'stored', env, dotenv: 'OPENAI_API_KEY=file' }, 'stored'],
    'comes from the environment next': [{ env, dotenv: 'OPENAI_API_KEY=file' }, 'env'],
    'comes from .env last, unexpanded': [{ env: { X: 'x' }, dotenv: '\uFEFFexport OPENAI_API_KEY="${X}"\r\n' }, '${X}'],
    'is not earned by declaring a provider': [{ env, config: gateway(OTHER) }, undefined],
    "does not go to the vendor's host in the clear": [{ env, config: gateway('http://api.openai.com/v1') }, undefined],
    "does not go to another port of the vendor's host": [
      { env, config: gateway('https://api.openai.com:8443/v1') },
      undefined,
    ],
    'does not go to a look-alike host': [{ env, config: gateway('https://api.openai.com.example.com/v1') }, undefined],
    'goes to the OPENAI_BASE_URL beside it': [{ env: { ...env, OPENAI_BASE_URL: OTHER } }, 'env'],
    'set beside a URL goes only there': [
      { env: { ...env, OPENAI_BASE_URL: OTHER }, choice: { endpoint: 'openai' } },
      undefined,
    ],
    'set beside a URL in .env goes only there': [
      { dotenv: `OPENAI_BASE_URL=${OTHER}\nOPENAI_API_KEY=file`, choice: { endpoint: 'openai' } },
      undefined,
    ],
    'from the environment does not go to a URL from .env': [{ env, dotenv: `OPENAI_BASE_URL=${OTHER}` }, undefined],
    'from .env goes to the URL in that .env': [
      { env, dotenv: `OPENAI_BASE_URL=${OTHER}\nOPENAI_API_KEY=file` },
      'file',
    ],
    "from .env goes to the environment's URL": [
      { env: { OPENAI_BASE_URL: OTHER }, dotenv: 'OPENAI_API_KEY=file' },
      'file',
    ],
    'for Azure does not go to an endpoint from .env': [
      { env: { AZURE_OPENAI_API_KEY: 'env' }, dotenv: `AZURE_OPENAI_ENDPOINT=${OTHER}`, choice: { endpoint: 'azure' } },
      undefined,
    ],
    'goes to the origin that it is named after': [
      { env: { ...env, LLMREQ_KEY_LLM_EXAMPLE_COM: 'own' }, config: gateway(OTHER) },
      'own',
    ],
    'in LLMREQ_API_KEY goes to --base-url': [
      { env: { ...env, LLMREQ_API_KEY: 'any' }, choice: { baseUrl: OTHER } },
      'any',
    ],
    "in LLMREQ_API_KEY yields to the origin's own, even in .env": [
      { env: { LLMREQ_API_KEY: 'any' }, dotenv: 'LLMREQ_KEY_LLM_EXAMPLE_COM=own', choice: { baseUrl: OTHER } },
      'own',
    ],
    'in LLMREQ_API_KEY goes to nothing that a file names': [
      { env: { LLMREQ_API_KEY: 'any' }, config: gateway(OTHER) },
      undefined,
    ],
    "in VLLM_API_KEY goes to vLLM's usual origin": [{ env: { VLLM_API_KEY: 'v' }, choice: { endpoint: 'vllm' } }, 'v'],
  };
  for (const [name, [given, expected]] of Object.entries(cases)) {
    it(name, () => assert.equal(resolve(given).key?.value, expected));
  }

  it('is insisted on only by a vendor, with the name of a variable that would work', () => {
    assert.match(missingKey(resolve({})), /Set OPENAI_API_KEY /);
    assert.match(
      missingKey(resolve({ env: { ...env, OPENAI_BASE_URL: OTHER }, choice: { endpoint: 'openai' } })),
      /Set LLMREQ_KEY_API_OPENAI_COM /,
    );
    assert.equal(missingKey(resolve({ config: gateway(OTHER) })), undefined);
  });

  it("travels in the provider's header, and OpenAI's account ids go to OpenAI alone", () => {
    const azure = { AZURE_OPENAI_ENDPOINT: OTHER, AZURE_OPENAI_API_KEY: 'k', OPENAI_ORG_ID: 'org' };
    assert.deepEqual(headersFor(resolve({ env: azure, choice: { endpoint: 'azure' } })), { 'api-key': 'k' });
    assert.deepEqual(headersFor(resolve({ env: { ...azure, ...env } })), {
      'openai-organization': 'org',
      authorization: 'Bearer env',
    });
  });

  it('is refused when it cannot be a header', () => {
    assert.throws(
      () => resolve({ env: { OPENAI_API_KEY: 'a\nb' } }),
      /OPENAI_API_KEY in the environment holds a line break/,
    );
  });

  it('has a variable named after its origin', () => {
    assert.deepEqual(
      ['https://my-llm.example.com', 'http://a.example', 'https://a.example:8443', 'http://127.0.0.1:9'].map(
        originVariable,
      ),
      [
        'LLMREQ_KEY_MY__LLM_EXAMPLE_COM',
        'LLMREQ_KEY_A_EXAMPLE_80',
        'LLMREQ_KEY_A_EXAMPLE_8443',
        'LLMREQ_KEY_127_0_0_1_9',
      ],
    );
  });

  it('shares its variable with no other origin', () => {
    const host = fc.string({ unit: fc.constantFrom('a', '8', '.', '-', '_'), minLength: 1, maxLength: 5 });
    const owners = new Map();
    fc.assert(
      fc.property(
        fc.constantFrom('http', 'https'),
        host,
        fc.constantFrom('', ':8', ':80', ':443'),
        (scheme, name, port) => {
          fc.pre(URL.canParse(`${scheme}://${name}${port}`));
          const { origin } = new URL(`${scheme}://${name}${port}`);
          assert.equal(owners.get(originVariable(origin)) ?? origin, origin);
          owners.set(originVariable(origin), origin);
        },
      ),
      { seed: 1, numRuns: 5000 },
    );
  });
});
