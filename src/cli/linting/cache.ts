import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { getOrCreate, nodeCrypto, sha256 } from '../../text';
import { isCode, mayBeExpectation, readChunks, readCode, type FoundFile } from '../../workspace';
import type { FileBaselines } from './baselines';
import { CacheFile } from './cache-file';
import { FileResult } from './check-file';

/** A result that may hold words of its file is sealed, and any other is kept as it is. */
type CacheEntry = [id: string, result: string | Partial<FileResult>];

/**
 * The results of earlier runs. Each file has a digest of its bytes and of all else that decides its findings. One half
 * tells whether a result still holds. The other half is never stored, and is the key that seals the result: messages
 * and frames quote requests, and so only someone who has the very file can read them.
 */
export class LintCache {
  private readonly settings: string;
  private readonly file: CacheFile<CacheEntry>;
  private readonly entries: Map<string, CacheEntry>;
  private readonly folders = new Map<string, string>();

  private isChanged = false;

  /** `settings` are the options and the date. */
  constructor(
    location: string | undefined,
    settings: object,
    private readonly baselines: FileBaselines,
  ) {
    // The version would not do: it stays the same between installs from git.
    const build = readFileSync(join(__dirname, 'cli-build-id'), 'utf8');
    // Node decides which regular expressions are valid.
    this.settings = JSON.stringify([build, process.version, process.cwd(), settings]);
    this.file = new CacheFile(build, location);
    this.entries = this.file.read();
  }

  /** The file's result, or else a function that stores one. Neither, for a file that cannot be cached. */
  find(found: FoundFile): { result?: FileResult; keep?: (result: FileResult) => void } {
    const { path } = found;
    const digest = this.digestOf(found);
    if (!digest) return {};
    const [id, stored] = this.entries.get(path) ?? [];
    if (id === idIn(digest)) {
      const members = typeof stored === 'string' ? unsealed(stored, digest) : stored;
      return { result: Object.assign(new FileResult(path), members) };
    }
    const keep = (result: FileResult): void => {
      // The file may have changed while it was checked.
      if (!this.standsAlone(result) || this.digestOf(found) !== digest) return;
      const members = changedMembers(result);
      this.entries.set(path, [idIn(digest), isWordless(members) ? members : sealed(members, digest)]);
      this.isChanged = true;
    };
    return { keep };
  }

  /** It keeps the results of other files than those `found`, unless they are gone. */
  async save(found: FoundFile[]): Promise<void> {
    if (!this.isChanged) return;
    const paths = new Set(found.map(({ path }) => path));
    await this.file.write([...this.entries].filter(([path]) => paths.has(path) || existsSync(path)));
  }

  /** Whether a baseline accepts a finding that its file has no entry for depends on other files. */
  private standsAlone({ path, shown, accepted, isFixed, writeError }: FileResult): boolean {
    if (isFixed || writeError) return false;
    return !this.baselines.get(path) || (shown.length === 0 && !accepted.some(({ isMoved }) => isMoved));
  }

  private digestOf(found: FoundFile): string | undefined {
    const { path, config, isPipe } = found;
    // The findings of an expectation depend on the files beside it.
    if (isPipe || mayBeExpectation(path)) return undefined;
    const folder = dirname(path);
    const shared = getOrCreate(this.folders, folder, () =>
      sha256(JSON.stringify([this.settings, config.disk.folder(folder).real.path, config.folder, config.data])),
    );
    const baseline = this.baselines.get(path);
    const isSearched = found.isDiscovered && isCode(path, config);
    const own = { ...found, config: undefined, isPipe: undefined };
    let parts = shared + JSON.stringify([own, isSearched, baseline?.entriesFor(baseline.nameOf(path))]);
    try {
      // Code is not read if it is binary or large.
      for (const chunk of found.isCode ? [readCode(found) ?? '\0'] : readChunks(path)) parts += sha256(chunk);
    } catch {
      return undefined;
    }
    return sha256(parts);
  }
}

/** Without those that a new result has too: empty lists, zero and false. */
const changedMembers = (result: FileResult): Partial<FileResult> =>
  Object.fromEntries(Object.entries(result).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value)));

const isWordless = (members: Partial<FileResult>): boolean =>
  Object.keys(members).every((name) => ['format', 'skipped', 'profiles'].includes(name)) &&
  !members.profiles?.some(({ modelId }) => modelId !== undefined);

const idIn = (digest: string): string => digest.slice(0, 32);

const ZERO = Buffer.alloc(16);

/** Its own inverse. A key seals only one text, so the counter can always start at zero. */
const ciphered = (text: string, encoding: 'utf8' | 'base64', digest: string): Buffer =>
  nodeCrypto().createCipheriv('aes-256-ctr', digest.slice(32), ZERO).update(text, encoding);

const sealed = (members: Partial<FileResult>, digest: string): string =>
  ciphered(JSON.stringify(members), 'utf8', digest).toString('base64');

const unsealed = (text: string, digest: string): Partial<FileResult> =>
  JSON.parse(ciphered(text, 'base64', digest).toString()) as Partial<FileResult>;
