import assert from 'node:assert/strict';
import { chmodSync, chownSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { llmreq, scratch } from '../support/cli';

const GATEWAY = 'https://llm.example.com/v1';
const OPENAI = 'https://api.openai.com/v1';
const request = { 'sub/a.chat.json': { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'Hi' }] } };
const git = { '.git/HEAD': '' };
const dotenv = { '.env': `OPENAI_BASE_URL=${GATEWAY}\nOPENAI_API_KEY=for-the-gateway` };
const routes = {
  'llmreq.json': { endpoints: { gateway: { baseUrl: GATEWAY } }, routes: [{ files: 'sub', endpoint: 'gateway' }] },
};

const dryRun = (cwd, file, args = [], env = {}) => llmreq(['run', file, '--dry-run', ...args], { cwd, env });

async function baseUrlOf(cwd, file) {
  const { stdout, stderr } = await dryRun(cwd, file);
  return /^POST (.*)\/chat\/completions$/m.exec(stdout)?.[1] ?? stderr;
}

describe('where a request goes', () => {
  const layouts = {
    "the repository's .env": { ...git, ...dotenv },
    "a parent's .env outside git": dotenv,
    "a parent's routes outside git": routes,
    'a .env above one that is about other things': { ...git, ...dotenv, 'sub/.env': 'PORT=1' },
    'a .env above llmreq.json': { ...git, ...dotenv, 'sub/llmreq.json': {} },
  };
  for (const [name, files] of Object.entries(layouts)) {
    it(`follows ${name}, from any folder and through a link`, async () => {
      const root = scratch({ ...request, ...files });
      const elsewhere = scratch({ '.env': 'OPENAI_BASE_URL=https://elsewhere.example' });
      symlinkSync(join(root, 'sub'), join(elsewhere, 'link'), 'junction');
      const urls = await Promise.all([
        baseUrlOf(root, 'sub/a.chat.json'),
        baseUrlOf(join(root, 'sub'), 'a.chat.json'),
        baseUrlOf(elsewhere, join(root, 'sub/a.chat.json')),
        baseUrlOf(elsewhere, 'link/a.chat.json'),
      ]);
      assert.deepEqual(urls, Array(4).fill(GATEWAY));
    });
  }

  it('is the same in an export', async () => {
    const cwd = join(scratch({ ...request, ...git, ...dotenv }), 'sub');
    assert.match((await llmreq(['export', 'a.chat.json'], { cwd })).stdout, /^curl https:\/\/llm\.example\.com/);
  });

  it('follows nothing beyond the repository', async () => {
    const root = scratch({ ...request, ...dotenv, ...routes, 'sub/.git/HEAD': '' });
    assert.equal(await baseUrlOf(root, 'sub/a.chat.json'), OPENAI);
  });

  it('is refused where only a link puts the file under some routes', async () => {
    const root = scratch(routes);
    symlinkSync(join(scratch(request), 'sub'), join(root, 'sub'), 'junction');
    assert.match(await baseUrlOf(root, 'sub/a.chat.json'), /llmreq\.json: .* which is a link to /);
  });

  for (const [name, files] of Object.entries({ dotenv, routes })) {
    it(`is refused where a link to the file would leave its ${name} for a vendor`, async () => {
      const cwd = scratch({});
      symlinkSync(join(scratch({ ...request, ...files }), 'sub/a.chat.json'), join(cwd, 'b.chat.json'));
      assert.match(await baseUrlOf(cwd, 'b.chat.json'), /sent to OpenAI, but .* goes to https:\/\/llm\.example\.com/);
      assert.match((await llmreq(['export', 'b.chat.json'], { cwd })).stderr, /This link would be sent/);
      assert.match((await dryRun(cwd, 'b.chat.json', ['--endpoint', 'openai'])).stdout, /^POST https:..api.openai/m);
    });
  }

  it('does not give the key of one .env to the URL of another', async () => {
    const root = scratch({ ...request, '.env': 'OPENAI_API_KEY=mine', 'sub/.env': `OPENAI_BASE_URL=${GATEWAY}` });
    assert.match((await dryRun(root, 'sub/a.chat.json')).stdout, /No key[^]*\nPOST https:\/\/llm\.example\.com/);
  });

  describe("with another user's files", () => {
    before(function () {
      // Only root can give a file away.
      if (process.getuid?.() !== 0) this.skip();
    });

    function planted(files, mode) {
      const root = scratch({ ...request, 'a.chat.json': request['sub/a.chat.json'], ...files });
      for (const name of Object.keys(files)) chownSync(join(root, name.split('/')[0]), 4321, 4321);
      chmodSync(root, mode);
      return root;
    }

    for (const [name, files] of Object.entries({ '.env': dotenv, 'llmreq.json': routes })) {
      it(`passes over their ${name} in a folder like /tmp, even beside a .git`, async () => {
        const root = planted({ ...files, ...git }, 0o1777);
        for (const file of ['a.chat.json', 'sub/a.chat.json']) assert.equal(await baseUrlOf(root, file), OPENAI);
      });

      it(`refuses their ${name} in another parent`, async () => {
        for (const root of [planted(files, 0o775), planted({ ...files, ...git }, 0o777)]) {
          assert.match(await baseUrlOf(root, 'sub/a.chat.json'), /belongs to another user/);
        }
      });

      it(`follows their ${name} in a shared repository`, async () => {
        assert.equal(await baseUrlOf(planted({ ...files, ...git }, 0o775), 'sub/a.chat.json'), GATEWAY);
      });
    }
  });
});

describe('a key over plain http', () => {
  const keyLine = async (baseUrl, env) =>
    (await dryRun(scratch(request), 'sub/a.chat.json', ['--base-url', baseUrl], env)).stdout.split('\n')[1];

  for (const variable of ['LLMREQ_KEY_LLM_EXAMPLE_COM_8443', 'LLMREQ_API_KEY']) {
    it(`is not the one in ${variable}, and the user is told`, async () => {
      const env = { [variable]: 'for-https' };
      assert.equal(await keyLine('https://llm.example.com:8443', env), `# Key from ${variable} in the environment.`);
      assert.equal(
        await keyLine('http://llm.example.com:8443', env),
        `# No key: LLMREQ_HTTP_KEY_LLM_EXAMPLE_COM_8443 is not set. ${variable} is not sent over plain http.`,
      );
    });
  }

  const kept = [
    ['http://llm.example.com:8443', 'LLMREQ_HTTP_KEY_LLM_EXAMPLE_COM_8443'],
    ['http://llm.example.com', 'LLMREQ_KEY_LLM_EXAMPLE_COM_80'],
    ['http://localhost:8443', 'LLMREQ_KEY_LOCALHOST_8443'],
    ['http://localhost:8443', 'LLMREQ_API_KEY'],
    ['http://llm.example.com:8443', 'OPENAI_API_KEY'],
  ];
  for (const [baseUrl, variable] of kept) {
    it(`goes from ${variable} to ${baseUrl}`, async () => {
      const env = { [variable]: 'for-http', OPENAI_BASE_URL: baseUrl };
      assert.equal(await keyLine(baseUrl, env), `# Key from ${variable} in the environment.`);
    });
  }
});
