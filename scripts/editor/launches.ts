import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { projectRoot } from '../tools/paths';

const SUITE = join(projectRoot, 'test/editor');

/** The tests that also run against the packaged extension. */
const CORE_FILES = ['writing.test.ts', 'run.test.ts'].map((name) => join(SUITE, name));

/** One clean profile and workspace, and the test files that run in it. */
export interface Launch {
  name: string;
  files: string[];
  /** Install the .vsix instead of loading the checkout. */
  packaged?: boolean;
  restricted?: boolean;
  restarts?: boolean;
  /** Open a .code-workspace file, to which a test can add folders. */
  multiroot?: boolean;
}

/** Sorts test files into launches by their names, such as history.restart.test.ts. */
export function planLaunches(files: string[]): Launch[] {
  const marked = (mark?: string) =>
    files.filter((file) => /\.(restricted|restart|layout|multiroot|live)\.test\.ts$/.exec(file)?.[1] === mark);
  const launches: Launch[] = [
    { name: 'main', files: marked(undefined) },
    // An extension under development is exempt from Restricted Mode, so only an installed one shows what it does there.
    { name: 'restricted', files: marked('restricted'), restricted: true, packaged: true },
    { name: 'restart', files: marked('restart'), restarts: true },
    // Other tests would close the editors that these expect to come back.
    { name: 'layout', files: marked('layout'), restarts: true },
    { name: 'multiroot', files: marked('multiroot'), multiroot: true },
    { name: 'vsix', files: files.filter((file) => CORE_FILES.includes(file)), packaged: true },
    { name: 'live', files: marked('live') },
  ];
  return launches.filter((launch) => launch.files.length > 0);
}

export function allTestFiles(): string[] {
  const names = readdirSync(SUITE, { recursive: true, encoding: 'utf8' });
  return names.flatMap((name) => (name.endsWith('.test.ts') ? join(SUITE, name) : [])).sort();
}

/** Reads arguments that each name a test file, a folder of them, or a pattern for test titles. */
export function selectTests(args: string[]): { files: string[]; grep?: string } {
  const paths = args.filter((arg) => arg.endsWith('.ts') || (/[\\/]/.test(arg) && existsSync(arg)));
  const all = allTestFiles();
  const named = paths.flatMap((path) => {
    const files = all.filter((file) => file.startsWith(resolve(path)));
    if (files.length === 0) throw new Error(`${path} names no test file under test/editor.`);
    return files;
  });
  const grep = args.filter((arg) => !paths.includes(arg)).join('|');
  return { files: paths.length > 0 ? [...new Set(named)] : all, grep: grep || undefined };
}
