import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findEditor, Profile, type Editor } from '../tools/editors';
import { cachePath, projectRoot } from '../tools/paths';
import { freePort, LOOPBACK } from '../tools/ports';
import { packageExtension } from '../tools/vsix';
import { bundleTests } from './bundle';
import type { Launch } from './launches';
import type { Session, Tally } from './session';
import { openWindow, type WindowOptions } from './window';

/** The longest that the editor may take to start, or stay silent between tests. */
const SILENCE_LIMIT_MS = 360_000;

const SETTINGS = {
  // No test may contact the developer's own servers.
  'llmreq.localServers': [],
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'editor.minimap.enabled': false,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'json.schemaDownload.enable': false,
  'extensions.ignoreRecommendations': true,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  // Native dialogs and menus are out of Playwright's reach.
  'window.dialogStyle': 'custom',
  'window.titleBarStyle': 'custom',
  'window.menuStyle': 'custom',
  'files.simpleDialog.enable': true,
};

export interface SuiteOptions {
  grep?: string;
  /** Variables to add to the editor's environment. */
  env?: Record<string, string>;
}

/** Runs each launch in a real editor, and tells whether there were tests and all of them passed. */
export async function runEditorSuite(launches: Launch[], options: SuiteOptions): Promise<boolean> {
  const editor = await findEditor();
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'llmreq-')));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
  const vsix = join(scratch, 'llmreq.vsix');
  if (launches.some((launch) => launch.packaged)) await packageExtension(vsix);

  const tallies: Tally[] = [];
  for (const launch of launches) {
    console.log(`\nEditor tests in ${editor.kind}: ${launch.name}`);
    tallies.push(...(await runLaunch(editor, launch, join(scratch, launch.name), vsix, options)));
  }
  const ran = tallies.map(({ passed, failed }) => passed + failed > 0);
  // A pattern need not match in every launch.
  if (!ran.includes(true) || (!options.grep && ran.includes(false))) throw new Error('A launch ran no test.');
  return tallies.every(({ failed }) => failed === 0);
}

async function runLaunch(editor: Editor, launch: Launch, folder: string, vsix: string, options: SuiteOptions) {
  mkdirSync(join(folder, 'workspace'), { recursive: true });
  const workspace = join(folder, launch.multiroot ? 'tests.code-workspace' : 'workspace');
  if (launch.multiroot) writeFileSync(workspace, JSON.stringify({ folders: [{ path: 'workspace' }] }));

  const env = { ...withoutCredentials(process.env), ...options.env };
  const clean = new Profile(editor, folder, env);
  writeFileSync(clean.settingsFile, JSON.stringify(SETTINGS));
  await bundleTests(launch.files, join(clean.extensionsFolder, 'llmreq.tests-0.0.0'));
  if (launch.packaged) await clean.install(vsix);

  const serverPort = await freePort();
  const tallies: Tally[] = [];
  for (const restarted of launch.restarts ? [false, true] : [false]) {
    const output = createServer().listen(0, LOOPBACK);
    await once(output, 'listening');
    const session: Session = {
      debugPort: await freePort(),
      outputPort: (output.address() as AddressInfo).port,
      tallyFile: join(folder, `tally-${tallies.length}.json`),
      screenshots: cachePath('screenshots'),
      restarted,
      grep: options.grep,
    };
    const window: WindowOptions = {
      workspace,
      extension: launch.packaged ? undefined : projectRoot,
      restricted: launch.restricted ?? false,
      debugPort: session.debugPort,
      serverPort,
    };
    const profile = new Profile(editor, folder, { ...env, LLMREQ_TEST_SESSION: JSON.stringify(session) });
    const finished = relayOutput(output);
    const programs = await openWindow(profile, window);
    await Promise.race([finished, ...programs.map((program) => program.ended)]);
    for (const program of programs) await program.stop();

    if (!existsSync(session.tallyFile)) throw programs.at(-1)!.failure('did not finish the tests.');
    tallies.push(JSON.parse(readFileSync(session.tallyFile, 'utf8')) as Tally);
  }
  return tallies;
}

/** Prints what the tests send, until they hang up or fall silent. */
function relayOutput(server: ReturnType<typeof createServer>): Promise<void> {
  return new Promise((resolve) => {
    const silence = setTimeout(resolve, SILENCE_LIMIT_MS);
    server.once('connection', (socket: Socket) => {
      server.close();
      socket.on('data', () => silence.refresh());
      socket.on('error', () => resolve()).on('close', () => resolve());
      socket.pipe(process.stdout, { end: false });
    });
  });
}

/** No test may spend the caller's credit, or be sent elsewhere by the caller's variables. */
function withoutCredentials(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const barred = /KEY|TOKEN|SECRET|BASE_URL|ENDPOINT|_PROXY$/i;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !barred.test(name)));
}
