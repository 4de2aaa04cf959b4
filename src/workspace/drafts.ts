import { basename, dirname } from 'node:path';
import { realFolder } from './disk';

/** A file as an editor shows it. It may not be on disk at all. */
export interface Draft {
  /** Absolute. */
  path: string;
  text(): string;
}

/** The files with unsaved changes, which stand in for the disk. Links are resolved, so every way to a file agrees. */
export class Drafts {
  static readonly NONE = new Drafts(() => []);

  constructor(private readonly list: () => Draft[]) {}

  /** Undefined if the file has no unsaved changes. */
  textOf(path: string): string | undefined {
    return this.list()
      .find((draft) => isSame(draft.path, path))
      ?.text();
  }

  namesIn(folder: string): string[] {
    return this.list().flatMap(({ path }) => (isSame(dirname(path), folder) ? basename(path) : []));
  }

  /** The drafts as they are now, whatever is typed later. */
  frozen(): Drafts {
    const texts = this.list().map((draft) => [draft.path, draft.text()] as const);
    return new Drafts(() => texts.map(([path, text]) => ({ path, text: () => text })));
  }
}

const isSame = (a: string, b: string): boolean => realFolder(a) === realFolder(b);
