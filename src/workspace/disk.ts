import { existsSync, lstatSync, readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { getOrCreate } from '../text';

/** Remembers what it has looked up, since the files of a project share their folders and those above them. */
export class Disk {
  private readonly folders = new Map<string, Folder>();

  /** `path` is absolute. The folder need not exist. */
  folder(path: string): Folder {
    return getOrCreate(this.folders, path, () => new Folder(path, this));
  }
}

export class Folder {
  readonly parent: Folder | undefined;
  /** Its path, with a separator at the end. */
  readonly prefix: string;
  private readonly present = new Map<string, boolean>();
  /** The names are in lower case, since a file system may not tell cases apart. */
  private listing: { names: Set<string>; hasLinks: boolean } | undefined;
  private resolved: Folder | undefined;
  private mode: number | undefined;

  constructor(
    readonly path: string,
    private readonly disk: Disk,
  ) {
    const above = dirname(path);
    this.parent = above === path ? undefined : disk.folder(above);
    this.prefix = path.endsWith(sep) ? path : path + sep;
  }

  child(name: string): Folder {
    return this.disk.folder(this.prefix + name);
  }

  /** In the order of their names. What this finds spares most other look-ups. Throws what the system reports. */
  list(): Dirent[] {
    const entries = readdirSync(this.path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    const names = new Set(entries.map(({ name }) => name.toLowerCase()));
    this.listing = { names, hasLinks: entries.some((entry) => entry.isSymbolicLink()) };
    return entries;
  }

  /** `name` is in lower case. */
  has(name: string): boolean {
    if (this.listing?.names.has(name) === false) return false;
    return getOrCreate(this.present, name, () => existsSync(this.prefix + name));
  }

  hasMode(bits: number): boolean {
    return ((this.mode ??= statSync(this.path).mode) & bits) === bits;
  }

  /** With its links resolved. */
  get real(): Folder {
    return (this.resolved ??= this.resolve());
  }

  private resolve(): Folder {
    const { path, parent, disk } = this;
    const mayBeLink = parent?.listing?.hasLinks ?? true;
    if (!parent || (mayBeLink && existsSync(path) && lstatSync(path).isSymbolicLink()))
      return disk.folder(realFolder(path));
    return parent.real === parent ? this : parent.real.child(basename(path));
  }
}

/** With its links resolved. The folder of a file that is not saved yet may not exist. */
export function realFolder(folder: string): string {
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(folder) === folder ? folder : join(realFolder(dirname(folder)), basename(folder));
}
