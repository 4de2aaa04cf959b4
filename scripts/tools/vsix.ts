import { projectRoot } from './paths';
import { run } from './processes';

/** Packs what is built, with the options of `npm run package`. */
export async function packageExtension(file: string): Promise<void> {
  const options = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  await run([process.execPath, require.resolve('@vscode/vsce/vsce'), 'package', ...options, '--out', file], {
    cwd: projectRoot,
  });
}
