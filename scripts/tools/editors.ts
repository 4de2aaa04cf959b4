import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { cachePath } from './paths';
import { LOOPBACK } from './ports';
import { messageOf, run, start, type Child, type Command } from './processes';
import { fetchPackage, findOnPath } from './programs';

// The oldest release that the extension supports. code-server stands for the recent ones.
const DESKTOP_VERSION = '1.96.4';

export interface Editor {
  kind: 'desktop' | 'code-server';
  command: Command;
  /** A folder that the editor needs first on its PATH. */
  bin?: string;
}

/** Desktop VS Code where it can be downloaded and shown, else code-server. LLMREQ_EDITOR insists on one of them. */
export async function findEditor(): Promise<Editor> {
  const choice = process.env.LLMREQ_EDITOR;
  if (choice === 'desktop') return desktop();
  if (choice && choice !== 'code-server') throw new Error('LLMREQ_EDITOR must be "desktop" or "code-server".');
  if (!desktopIsPossible()) return codeServer();
  return desktop().catch((error: unknown) => {
    console.log(`Desktop VS Code could not be downloaded (${messageOf(error)}), so code-server is used.`);
    return codeServer();
  });
}

export function desktopIsPossible(): boolean {
  if (process.env.LLMREQ_EDITOR === 'code-server') return false;
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

async function desktop(): Promise<Editor> {
  const program = await downloadAndUnzipVSCode({ version: DESKTOP_VERSION, cachePath: cachePath('vscode') });
  return { kind: 'desktop', command: [program] };
}

async function codeServer(): Promise<Editor> {
  const installed = findOnPath('code-server');
  if (installed) return { kind: 'code-server', command: [installed] };

  const prefix = await fetchPackage('code-server');
  const bin = join(prefix, 'bin');
  // The package's own launcher splits arguments that hold spaces.
  return {
    kind: 'code-server',
    command: [join(bin, 'node'), join(prefix, 'share/code-server/out/node/entry.js')],
    bin,
  };
}

/** An editor with settings and extensions of its own, apart from those of the user's everyday one. */
export class Profile {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly editor: Editor,
    readonly folder: string,
    env: NodeJS.ProcessEnv,
  ) {
    mkdirSync(join(folder, 'data/User'), { recursive: true });
    // In an editor's terminal these would hand the launch over to that editor, or replace our password.
    const own = Object.entries(env).filter(([name]) => !/^(VSCODE_|ELECTRON_|(HASHED_)?PASSWORD$|PORT$)/.test(name));
    this.env = {
      ...Object.fromEntries(own),
      ...(editor.bin && { PATH: editor.bin + delimiter + env.PATH }),
      // Keeps the editor from adding the variables of a login shell.
      VSCODE_CLI: '1',
      EXTENSIONS_GALLERY: '{}',
    };
  }

  get settingsFile(): string {
    return join(this.folder, 'data/User/settings.json');
  }

  get extensionsFolder(): string {
    return join(this.folder, 'extensions');
  }

  async install(vsix: string): Promise<void> {
    const args = [...this.folderArgs(), '--install-extension', vsix];
    if (this.editor.kind === 'code-server') {
      return run([...this.editor.command, ...this.serverConfig(), ...args], { env: this.env });
    }
    const cli = resolveCliPathFromVSCodeExecutablePath(this.editor.command[0]);
    // On Windows the command line is a batch file, which only a shell can start.
    const shell = process.platform === 'win32';
    const quote = (word: string) => (shell ? `"${word}"` : word);
    return run([quote(cli), ...args.map(quote)], { env: this.env, shell });
  }

  openDesktop(args: string[]): Child {
    const quiet = ['--skip-welcome', '--skip-release-notes', '--disable-updates', '--disable-telemetry'];
    return start([...this.editor.command, ...this.folderArgs(), ...quiet, ...args], { env: this.env });
  }

  async serve(port: number, password: string, args: string[]): Promise<Child> {
    const quiet = ['--disable-telemetry', '--disable-update-check', '--disable-proxy'];
    const own = [...this.serverConfig(password), ...this.folderArgs(), '--bind-addr', `${LOOPBACK}:${port}`];
    const server = start([...this.editor.command, ...own, ...quiet, ...args], { env: this.env });
    await server.printed(/HTTP server listening/);
    return server;
  }

  private folderArgs(): string[] {
    return ['--user-data-dir', join(this.folder, 'data'), '--extensions-dir', this.extensionsFolder];
  }

  private serverConfig(password?: string): string[] {
    const file = join(this.folder, 'code-server.yaml');
    writeFileSync(file, JSON.stringify({ auth: 'password', password }), { mode: 0o600 });
    return ['--config', file];
  }
}
