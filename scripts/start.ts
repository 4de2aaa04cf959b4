import { randomBytes } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { desktopIsPossible, findEditor, Profile } from './tools/editors';
import { MODEL, serveModel } from './tools/model';
import { cachePath, projectRoot } from './tools/paths';
import { freePort, LOOPBACK } from './tools/ports';
import { messageOf, runScript, type Child } from './tools/processes';
import { findOnPath } from './tools/programs';
import { packageExtension } from './tools/vsix';

const EXAMPLES = join(projectRoot, 'examples');
const OLLAMA_PORT = 11434;
const EDITOR_PORT = 8765;

// The profile exists to open our own examples, where Restricted Mode would only hide Run.
const TRUSTED = '--disable-workspace-trust';

const FIRST_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'editor.wordWrap': 'on',
  'remote.autoForwardPorts': false,
  'git.openRepositoryInParentFolders': 'never',
};

runScript(async () => {
  const code = desktopIsPossible() ? findOnPath('code') : undefined;
  // The launcher on PATH would return at once, and the model would stop with it.
  const editor = code
    ? { kind: 'desktop' as const, command: [code, '--wait'] as [string, string] }
    : await findEditor();
  const profile = new Profile(editor, cachePath('start', editor.kind), process.env);
  if (!existsSync(profile.settingsFile)) writeFileSync(profile.settingsFile, JSON.stringify(FIRST_SETTINGS, null, 2));

  const folder = await examplesWithModel();
  const window = editor.kind === 'desktop' ? openDesktop(profile, folder) : await serveEditor(profile, folder);
  console.log('Open hello.chat.json and press Run. This editor trusts every folder that you open in it.');
  console.log('Press Ctrl-C to stop.');
  if ((await window.ended) === 0) return 0;
  const advice = editor.kind === 'desktop' ? ' Set LLMREQ_EDITOR=code-server to use the browser instead.' : '';
  throw window.failure(`failed.${advice}`);
});

/** Starts the model, and returns the folder whose requests reach it. */
async function examplesWithModel(): Promise<string> {
  try {
    const { port, baseUrl } = await serveModel(OLLAMA_PORT);
    console.log(`${MODEL} is serving at ${baseUrl}`);
    if (port === OLLAMA_PORT) return EXAMPLES;

    const copy = copyExamples(baseUrl);
    console.log(`Port ${OLLAMA_PORT} is taken, so the editor opens a copy of examples/ that points there: ${copy}`);
    return copy;
  } catch (error) {
    const [reason] = messageOf(error).split('\n');
    console.log(
      `No model is serving. ${reason} To get one, install Ollama from ollama.com and run: ollama pull ${MODEL}`,
    );
    return EXAMPLES;
  }
}

/** Edits made in an earlier copy are kept, except in llmreq.json. */
function copyExamples(baseUrl: string): string {
  const copy = cachePath('start', 'examples');
  cpSync(EXAMPLES, copy, { recursive: true, force: false });
  const config = JSON.parse(readFileSync(join(EXAMPLES, 'llmreq.json'), 'utf8')) as {
    endpoints?: object;
    routes: object[];
  };
  config.endpoints = { ...config.endpoints, demo: { provider: 'ollama', baseUrl } };
  config.routes.unshift({ models: MODEL, endpoint: 'demo' });
  writeFileSync(join(copy, 'llmreq.json'), `${JSON.stringify(config, null, 2)}\n`);
  return copy;
}

function openDesktop(profile: Profile, folder: string): Child {
  console.log(`VS Code is opening ${folder}`);
  return profile.openDesktop([TRUSTED, `--extensionDevelopmentPath=${projectRoot}`, folder]);
}

/** code-server loads an extension under development only through a long address, so it gets the packaged one. */
async function serveEditor(profile: Profile, folder: string): Promise<Child> {
  const vsix = join(profile.folder, 'llmreq.vsix');
  await packageExtension(vsix);
  // An earlier build has the same version number, and would stay.
  rmSync(profile.extensionsFolder, { recursive: true, force: true });
  await profile.install(vsix);

  const port = await freePort(EDITOR_PORT);
  const password = randomBytes(12).toString('hex');
  const server = await profile.serve(port, password, [TRUSTED, '--ignore-last-opened', folder]);
  console.log(`\n  Editor:   http://${LOOPBACK}:${port}/\n  Password: ${password}\n`);
  return server;
}
