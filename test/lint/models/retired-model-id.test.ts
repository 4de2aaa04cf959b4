import assert from 'node:assert/strict';
import { lintModelIds, withListsJoined } from '../../../src/lint/models/retired-model-id';

const findingsIn = (name, text, options = {}) =>
  withListsJoined(lintModelIds(text, name, { today: '2027-01-02', rulesFor: () => undefined, ...options }));
const idsIn = (name, text) => findingsIn(name, text).map(({ start, end }) => text.slice(start, end));
const messageFor = (id, more = '') => findingsIn('a.py', `${more}\nmodel = "${id}"`)[0]?.message;

describe('retired-model-id', () => {
  describe('finds', () => {
    for (const [name, text, id = 'gpt-4'] of [
      ['a.py', 'client.create(model="gpt-4", n=1)'],
      ['a.py', 'def ask(model: Optional[str] = "gpt-4"):'],
      ['a.py', `url = "http://x/#a"; model = os.getenv("MODEL", 'gpt-4')  # old`],
      ['a.py', '"""It\'s a docstring."""\nllm = Chat("gpt-4")'],
      ['a.py', '\uFEFFx = 1\r\nmodel = "gpt-4"\r\n'],
      ['a.py', 'model = "o1"', 'o1'],
      ['a.py', 'for model in ["gpt-4"]:'],
      ['a.py', 'Agent(model_type="gpt-4")'],
      ['a.ts', 'const model = big ? "gpt-4" : other;'],
      ['a.ts', 'const files = "src/*"; const model = given ?? `gpt-4`; /* */'],
      ['a.ts', 'post(`/run/${model || "gpt-4"}`)'],
      ['a.go', 'const defaultModel = "gpt-4" // for now'],
      ['a.rb', 'chat(:model => "gpt-4")'],
      ['a.html', '<option value="gpt-4">GPT-4</option>'],
      ['beans.xml', '<llm>\n  <model>gpt-4</model>\n</llm>'],
      ['web.xml', '<url-pattern>/*</url-pattern>\n<chatModelId>\n  gpt-4\n</chatModelId>'],
      ['pom.xml', '<openai.model>o1</openai.model>', 'o1'],
      ['a.lua', 'local offset = {-1, 0}\nlocal model = "gpt-4"'],
      ['a.nix', 'copy = ${src}/*;\nsettings = defaults // { model = "gpt-4"; };'],
      ['a.tf', 'run = <<END\nrm ${var.folder}/*\nEND\nmodel = "gpt-4"'],
      ['a.php', '<p>Step #1 &#8594; <?php ask("gpt-4") ?>'],
      ['Dockerfile.lua', '# ENV MODEL=gpt-4o\nCMD serve --model gpt-4'],

      ['App.config', '<add key="Model" value="gpt-4" />'],
      ['a.php', `#[Model('gpt-4')]`],
      ['a.properties', 'command=ask --say Hello! --model gpt-4'],
      ['a.vb', `Dim model = "gpt-4" ' for now`],
      ['a.py', 'model = "davinci"', 'davinci'],
      ['a.py', 'model = "openai/davinci"', 'openai/davinci'],
      ['a.py', 'model = "ft:davinci:acme"', 'ft:davinci:acme'],
      ['a.py', 'model = "openai/ft:davinci:acme"', 'openai/ft:davinci:acme'],
      ['config.json', '{ "llm": { "model": "gpt-4" } }'],
      ['values.yaml', 'llm:\n  model: gpt-4 # for now'],
      ['compose.yml', 'environment:\n  - MODEL=${MODEL:-gpt-4}'],
      ['.env.example', 'MODEL=gpt-4\r\n'],
      ['Dockerfile', 'ENV MODEL=gpt-4'],
      ['Dockerfile', 'ENV MODEL gpt-4'],
      ['run.sh', 'ask --model gpt-4 --quiet'],
      ['run', '#!/bin/sh\nMODEL=gpt-4'],
      ['a.py', 'def extract_keywords(text):\n    return ask(text, model="gpt-4")'],
      ['a.ts', `case 'smart': return 'gpt-4';`],
      ['a.py', 'model = "ft:gpt-4o-mini-2024-07-18:acme::A1b"', 'ft:gpt-4o-mini-2024-07-18:acme::A1b'],
      ['a.py', 'model = "openai:gpt-4"', 'openai:gpt-4'],
      ['a.py', 'model = "models/gemini-1.5-pro"', 'models/gemini-1.5-pro'],
      ['a.py', 'model = "anthropic/claude-3.5-sonnet"', 'anthropic/claude-3.5-sonnet'],
      ['a.py', 'model = "claude-3-5-sonnet-v2@20241022"', 'claude-3-5-sonnet-v2@20241022'],
    ]) {
      it(`${name}: ${JSON.stringify(text)}`, () => assert.deepEqual(idsIn(name, text), [id]));
    }
  });

  describe('passes over', () => {
    const cases = {
      'a model in service': [['a.py', 'model = "gpt-6-luna"']],
      comments: [
        ['a.py', 'x = 1  # model = "gpt-4"'],
        ['a.py', 'def f():\n    """\n    model = "gpt-4"\n    """'],
        ['a.ts', '// model = "gpt-4"'],
        ['a.ts', '/*\nmodel = "gpt-4"\n*/'],
        ['a.vue', '<!-- <Chat model="gpt-4" /> -->'],
        ['a.lua', '-- model = "gpt-4"'],
        ['.env', '# MODEL=gpt-4'],
        ['a.php', `#$model = 'gpt-4';\n$n = 1; # ask('gpt-4')`],
        ['a.properties', '! ai.model=gpt-4\n#ai.model=gpt-4'],
        ['a.rb', '=begin\nmodel = "gpt-4"\n=end'],
        ['a.ps1', '<#\n$model = "gpt-4"\n#>'],
        ['a.tf', 'n = 1 // model = "gpt-4"\n/*\nmodel = "gpt-4"\n*/'],
        ['a.sql', `/*\nSELECT ask('gpt-4');\n*/`],
        ['a.lua', '--[[\nmodel = "gpt-4"\n]]'],
        ['a.hs', '{-\nmodel = "gpt-4"\n-}'],
        ['a.clj', '(def n 1) ; (ask "gpt-4")'],
        ['a.erl', '% ask("gpt-4")'],
        ['a.vb', `' model = "gpt-4"`],
        ['a.xml', '<!-- <model>gpt-4</model> -->'],
      ],
      'part of a string': [
        ['a.py', 'print("gpt-4 is slow")'],
        ['a.py', `print("Try this: 'gpt-4'")`],
        ['a.yaml', 'run: 2025-02-25--gemini-pro'],
        ['a.ts', 'open("https://example.com/gpt-4")'],
      ],
      keys: [
        ['a.py', 'x = {"gpt-4": 8192}'],
        ['a.py', 'x = table["gpt-4"]'],
        ['a.rb', 'x = { "gpt-4" => 1 }'],
        ['a.lua', 'x = { ["gpt-4"] = 1 }'],
        ['a.yaml', 'limits:\n  - gpt-4: 1'],
      ],
      comparisons: [
        ['a.py', 'if model == "gpt-4" or "gpt-4o" in model:'],
        ['a.py', 'if model in ("gpt-4", "gpt-4o"):'],
        ['a.py', 'if model in [\n    "gpt-4",\n]:'],
        ['a.py', 'SLOW = ["gpt-4", "gpt-4o"]\nif model in SLOW: wait()'],
        ['a.ts', 'model.startsWith("gpt-4")'],
        ['a.ts', '["gpt-4", "gpt-4o"].includes(model)'],
        ['a.go', 'case "gpt-4o", "gpt-4":'],
        ['a.go', 'case "openai:gpt-4o", "gpt-4", other:'],
        ['a.go', 'strings.HasPrefix(model, "gpt-4")'],
      ],
      types: [
        ['a.ts', 'type Model = "gpt-4" | "gpt-4o";'],
        ['a.py', 'Model = Literal[\n    "gpt-4",\n    "gpt-4o",\n]'],
      ],
      labels: [
        ['strings.xml', '<string name="label_model">gpt-4</string>'],
        ['a.tsx', '<Input placeholder="gpt-4" />'],
        ['a.ts', 'const row = { displayName: "gpt-4" };'],
      ],
      tables: [
        ['a.py', 'PRICES = [\n    {"model": "gpt-4", "input": 30},\n]'],
        ['pricing.ts', 'const model = "gpt-4";'],
        ['a.py', 'tiktoken.encoding_for_model("gpt-4")'],
        ['a.py', 'VISION_MODELS = ["gpt-4o", "gpt-4-turbo"]'],
        ['a.py', 'MODEL_PREFIXES = [\n    "gpt-4",\n]'],
      ],
      'tests within a source file': [['a.rs', 'mod tests {\n    fn asks() {\n        ask("gpt-4");']],
      'short words with no other evidence': [
        ['a.py', 'user = "ada"'],
        ['a.ts', 'const orders = ["o1", "o3"];'],
      ],
      'a line that no person wrote': [['a.js', `${'x=1;'.repeat(300)}model="gpt-4"`]],
      'llmreq-ignore': [
        ['a.py', 'model = "gpt-4"  # llmreq-ignore'],
        ['a.ts', '// llmreq-ignore: our own server\nconst model = "gpt-4";'],
        ['a.py', '# llmreq-ignore\nMODELS = ["gpt-4",\n  "o1",\n  "gpt-4o"]'],
      ],
    };
    for (const [what, files] of Object.entries(cases)) {
      it(what, () => {
        for (const [name, text] of files) assert.deepEqual(idsIn(name, text), [], text);
      });
    }
  });

  it('lets llmreq-ignore reach no further than the next line', () => {
    assert.deepEqual(idsIn('a.py', '# llmreq-ignore\n\nmodel = "gpt-4"'), ['gpt-4']);
    assert.deepEqual(idsIn('a.py', 'ours = "gpt-4o"  # llmreq-ignore\nmodel = "gpt-4"'), ['gpt-4']);
  });

  it('gives the date, the successor, and what only the successor refuses, with no fix', () => {
    const [{ message, severity, fix, suggestions }] = findingsIn('a.py', 'model = "gpt-4o"');
    assert.deepEqual([severity, fix, suggestions], ['warning', undefined, []]);
    assert.match(
      message,
      /^gpt-4o shuts down at OpenAI on 2027-01-14\. The successor is gpt-6-luna\. It refuses "max_tokens" and "stop"\. It refuses "temperature", .* unless its effort is "none"\.$/,
    );
    assert.doesNotMatch(messageFor('o3-mini'), /max_tokens|temperature/);
    // It takes only Responses, where no program passes "max_tokens".
    assert.doesNotMatch(messageFor('gpt-5.3-codex'), /max_tokens/);
  });

  it("words an unconfirmed date and another host's spelling as such", () => {
    assert.match(messageFor('gemini-2.0-flash'), /This date is not confirmed\./);
    assert.match(
      messageFor('us.anthropic.claude-3-haiku-20240307-v1:0'),
      /^claude-3-haiku-20240307 shut down at Anthropic on 2026-04-20\. This is another host's spelling/,
    );
  });

  it("words another host's spelling as such in a list too", () => {
    const [{ message }] = findingsIn('a.py', 'MODELS = ["gpt-4", "anthropic.claude-3-haiku-20240307-v1:0"]');
    assert.match(message, /gpt-4 \(2026-10-23\) and claude-3-haiku-20240307 \(2026-04-20 at Anthropic, and may differ/);
  });

  it("holds a host's date for open weights only where that host is named", () => {
    assert.equal(messageFor('llama3-70b-8192'), undefined);
    assert.match(messageFor('llama3-70b-8192', 'from groq import Groq'), /shut down at Groq/);
    assert.match(messageFor('groq/llama3-70b-8192'), /shut down at Groq/);
    assert.equal(messageFor('openai/gpt-oss-20b', 'HOSTS = groq, nvidia'), undefined);
  });

  it('gives a list one warning, and a default beside it another', () => {
    const text = 'DEFAULT = "gpt-4o"\nMODELS = [\n  "gpt-6-luna",\n  "gpt-4",\n  "o1",\n  "gemini-2.0-flash",\n]';
    assert.deepEqual(idsIn('a.py', text), ['gpt-4o', 'gpt-4']);
    assert.match(
      findingsIn('a.py', text)[1].message,
      /lists 3 models .* gpt-4 \(2026-10-23\), o1 .* not confirmed\)\.$/,
    );
    assert.deepEqual(idsIn('a.yaml', 'models:\n- id: gpt-4\n- id: gpt-4o'), ['gpt-4']);
    assert.deepEqual(idsIn('a.yaml', `presets:\n${'- model: gpt-4\n'.repeat(9)}`), ['gpt-4']);
    const calls = ['gpt-4', 'gpt-4o', 'o1', 'o3'];
    assert.deepEqual(idsIn('a.py', calls.map((id) => `ask(model="${id}")\n`).join('')), calls);
    assert.deepEqual(idsIn('a.java', 'GPT_4 = "gpt-4";\nGPT_4O = "gpt-4o";'), ['gpt-4']);
    const variables = '- env:\n  - name: FAST\n    value: gpt-4o\n  - name: SMART\n    value: gpt-4';
    assert.deepEqual(idsIn('a.yaml', variables), ['gpt-4o', 'gpt-4']);
    assert.deepEqual(idsIn('.env', 'FAST=gpt-4o\nSMART=gpt-4'), ['gpt-4o', 'gpt-4']);
  });

  it("says what a successor refuses by the user's own facts, and for a fine-tune too", () => {
    const messageWith = (models) => findingsIn('a.py', 'model = "gpt-4o"', { models })[0].message;
    assert.equal(messageWith({ other: {} }), messageFor('gpt-4o'));
    assert.match(messageWith({ 'gpt-6-luna': { like: 'gpt-4.1' } }), /The successor is gpt-6-luna\.(?!.*"stop")/);
    assert.match(messageFor('ft:gpt-4o:acme::A1b'), /The successor is gpt-6-luna\. It refuses "max_tokens"/);
  });

  it("names the successor of a list's only retired model", () => {
    const [{ message }] = findingsIn('a.py', 'MODELS = ["gpt-6-luna", "gpt-4o"]');
    assert.equal(message, `In a list of models: ${messageFor('gpt-4o')}`);
  });

  it("follows the user's models, levels and days", () => {
    const severities = (options) => findingsIn('a.py', 'model = "gpt-4o"', options).map(({ severity }) => severity);
    const rulesFor = () => ({ 'retired-model-id': 'error' });
    assert.deepEqual(severities({ rulesFor }), ['error']);
    assert.deepEqual(severities({ shutdownWarningDays: 12 }), ['warning']);
    assert.deepEqual(severities({ rulesFor, shutdownWarningDays: 11 }), ['hint']);
    assert.deepEqual(severities({ models: { 'gpt-4o': { shutdown: '2030-01-01' } } }), ['hint']);
    const models = { prod: { shutdown: '2026-01-01' } };
    assert.equal(findingsIn('a.py', 'model = "prod"', { models })[0].message, 'prod shut down on 2026-01-01.');
  });
});
