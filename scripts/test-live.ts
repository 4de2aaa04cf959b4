import { allTestFiles, planLaunches } from './editor/launches';
import { runEditorSuite } from './editor/suite';
import { liveVariables, serveModel } from './tools/model';
import { projectRoot } from './tools/paths';
import { runScript, start } from './tools/processes';

runScript(async () => {
  const env = liveVariables(await serveModel());
  const mocha = start(
    [process.execPath, require.resolve('mocha/bin/mocha.js'), '--reporter=spec', 'test/live/*.test.ts'],
    {
      cwd: projectRoot,
      env: { ...process.env, ...env },
      stdio: ['ignore', 'inherit', 'inherit'],
    },
  );
  const commandLinePassed = (await mocha.ended) === 0;

  const launches = planLaunches(allTestFiles()).filter(({ name }) => name === 'live');
  const editorPassed = await runEditorSuite(launches, { env });
  return commandLinePassed && editorPassed ? 0 : 1;
});
