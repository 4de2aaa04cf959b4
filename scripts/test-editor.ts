import { parseArgs } from 'node:util';
import { planLaunches, selectTests } from './editor/launches';
import { runEditorSuite } from './editor/suite';
import { liveVariables, serveModel } from './tools/model';
import { projectRoot } from './tools/paths';
import { run, runScript } from './tools/processes';

runScript(async () => {
  const { values, positionals } = parseArgs({
    options: { launch: { type: 'string', multiple: true } },
    allowPositionals: true,
  });
  const { files, grep } = selectTests(positionals);
  const namesFiles = positionals.some((arg) => arg.endsWith('.ts'));
  const wanted = (name: string) => values.launch?.includes(name) ?? (name !== 'live' || namesFiles);
  const planned = planLaunches(files);
  const launches = planned.filter(({ name }) => wanted(name));
  if (launches.length === 0) throw new Error('No editor test matches.');

  await run([process.execPath, 'esbuild.js'], { cwd: projectRoot });
  const live = planned.some(({ name }) => name === 'live');
  if (live && !wanted('live')) console.log('The *.live.test.ts files need a model: `npm run test:live` runs them.');
  const env = live && wanted('live') ? liveVariables(await serveModel()) : {};
  return (await runEditorSuite(launches, { grep, env })) ? 0 : 1;
});
