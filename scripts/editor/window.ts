import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Profile } from '../tools/editors';
import { LOOPBACK } from '../tools/ports';
import { start, type Child } from '../tools/processes';
import { findOnPath } from '../tools/programs';

export const CHROMIUM_FLAGS = [
  '--headless',
  '--disable-gpu',
  '--disable-quic',
  '--disable-dev-shm-usage',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
  '--lang=en-US',
  '--window-size=1400,900',
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export interface WindowOptions {
  /** A folder or a .code-workspace file. */
  workspace: string;
  /** A folder to load as the extension under development. */
  extension?: string;
  restricted: boolean;
  /** Where the tests attach Playwright. */
  debugPort: number;
  /** Where code-server listens. The browser keeps state by origin, so a restart must use the same one. */
  serverPort: number;
}

/** Opens a workbench that tests can drive, and returns its programs in the order in which to stop them. */
export async function openWindow(profile: Profile, options: WindowOptions): Promise<Child[]> {
  const { workspace, extension, restricted, debugPort, serverPort } = options;
  const trust = restricted ? [] : ['--disable-workspace-trust'];
  const debug = `--remote-debugging-port=${debugPort}`;
  if (profile.editor.kind === 'desktop') {
    const loaded = extension ? [`--extensionDevelopmentPath=${extension}`] : [];
    const unattended = ['--no-sandbox', '--disable-gpu-sandbox', '--use-inmemory-secretstorage'];
    return [profile.openDesktop([workspace, ...loaded, ...trust, ...unattended, debug])];
  }

  const chromium = findChromium();
  const password = randomUUID();
  const server = await profile.serve(serverPort, password, trust);
  const host = `${LOOPBACK}:${serverPort}`;
  const payload = [['skipWelcome', 'true']];
  if (extension)
    payload.push(['extensionDevelopmentPath', `vscode-remote://${host}${pathToFileURL(extension).pathname}`]);
  const opened = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
  const query = new URLSearchParams({ [opened]: workspace, payload: JSON.stringify(payload) });

  const browser = start([
    chromium,
    ...CHROMIUM_FLAGS,
    debug,
    `--user-data-dir=${join(profile.folder, 'browser')}`,
    'about:blank',
  ]);
  await browser.printed(/DevTools listening/);
  await signIn(debugPort, `http://${host}`, password, query);
  return [browser, server];
}

export function findChromium(): string {
  const found = process.env.LLMREQ_CHROMIUM ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
  if (!found) throw new Error('Tests in code-server need Chromium. Put it on PATH, or name it in LLMREQ_CHROMIUM.');
  return found;
}

async function signIn(debugPort: number, origin: string, password: string, query: URLSearchParams): Promise<void> {
  const { chromium } = await import('playwright-core');
  const connection = await chromium.connectOverCDP(`http://${LOOPBACK}:${debugPort}`, { timeout: 0 });
  const context = connection.contexts()[0]!;
  await context.request.post(`${origin}/login`, { form: { password }, maxRedirects: 0, timeout: 0 });
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  await page.goto(`${origin}/?${query.toString()}`, { waitUntil: 'commit', timeout: 0 });
  await connection.close();
}
