import { allTestFiles, planLaunches } from './editor/launches';
import { runEditorSuite } from './editor/suite';
import { serveLlamaCpp } from './tools/llama-cpp';
import { liveVariables, serveModel } from './tools/model';
import { serveBatchApi } from './tools/ogx';
import { projectRoot } from './tools/paths';
import { runScript, start } from './tools/processes';

runScript(async () => {
  const ollama = await serveModel();
  const env = liveVariables(ollama);
  const llamaCpp = await serveLlamaCpp();
  const batchApi = await serveBatchApi(ollama.baseUrl);
  const named = process.argv.slice(2);
  const files = named.length > 0 ? named : ['test/live/*.test.ts'];
  const mocha = start([process.execPath, require.resolve('mocha/bin/mocha.js'), '--reporter=spec', ...files], {
    cwd: projectRoot,
    env: {
      ...process.env,
      ...env,
      LLMREQ_LIVE_LLAMA_CPP_URL: llamaCpp.baseUrl,
      LLMREQ_LIVE_BATCH_URL: batchApi.baseUrl,
    },
    stdio: ['ignore', 'inherit', 'inherit'],
  });
  const commandLinePassed = (await mocha.ended) === 0;
  if (named.length > 0) return commandLinePassed ? 0 : 1;

  const launches = planLaunches(allTestFiles()).filter(({ name }) => name === 'live');
  const editorPassed = await runEditorSuite(launches, { env });
  return commandLinePassed && editorPassed ? 0 : 1;
});
