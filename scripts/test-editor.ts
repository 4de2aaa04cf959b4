import { parseArgs } from 'node:util';
import { planLaunches, selectTests } from './editor/launches';
import { runEditorSuite } from './editor/suite';
import { projectRoot } from './tools/paths';
import { run, runScript } from './tools/processes';

runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { launch: { type: 'string', multiple: true } },
    allowPositionals: true,
  });
  const { files, grep } = selectTests(positionals);
  const launches = planLaunches(files).filter(({ name }) => values.launch?.includes(name) ?? true);
  if (launches.length === 0) throw new Error('No editor test matches.');

  await run([process.execPath, 'esbuild.js'], { cwd: projectRoot });
  return (await runEditorSuite(launches, { grep })) ? 0 : 1;
});
