import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Refusal, sha256 } from '../../text';
import { CACHE_FOLDER, systemReason, writeText } from '../../workspace';
import { shownPath } from '../files';
import { say } from '../streams';

const FOLDER = `${CACHE_FOLDER}/`;
const NAME = '.llmreq-lint-cache';
/** It names the cache, since a folder that the user chose may come to hold other files. */
const GITIGNORE = `/.gitignore\n/.llmreq-*\n`;
const HEADING = 'llmreq cache ';

/** The cache on disk: a heading with a checksum, and a line of JSON. Nothing that goes wrong here stops lint. */
export class CacheFile<Entry> {
  private readonly path: string;
  private readonly isInFolder: boolean;
  private isForeign = false;

  /** `location` is a file, or a folder if it is one or ends in a slash. Only the same `build` reads what is written. */
  constructor(
    private readonly build: string,
    private readonly location = FOLDER,
  ) {
    this.isInFolder = /[\\/]$/.test(location) || (existsSync(location) && statSync(location).isDirectory());
    this.path = resolve(location, this.isInFolder ? NAME : '');
  }

  read(): Map<string, Entry> {
    try {
      this.isForeign = !statSync(this.path).isFile();
      const bytes = this.isForeign ? Buffer.alloc(0) : readFileSync(this.path);
      this.isForeign ||= !this.isInFolder && !HEADING.startsWith(bytes.toString('utf8', 0, HEADING.length));
      const start = bytes.indexOf('\n') + 1;
      const json = bytes.subarray(start);
      if (bytes.toString('utf8', 0, start) !== this.headingOf(json)) return new Map();
      return new Map(JSON.parse(json.toString()) as [string, Entry][]);
    } catch {
      return new Map();
    }
  }

  async write(entries: Iterable<[string, Entry]>): Promise<void> {
    try {
      // A slip in --cache-location must not cost the user a file.
      if (this.isForeign) throw new Refusal('That file is not a cache, so it is left as it is.');
      const [folder, json] = [dirname(this.path), JSON.stringify([...entries])];
      const isNew = mkdirSync(folder, { recursive: true }) !== undefined;
      const isOwn = this.location === FOLDER || (isNew && this.isInFolder);
      if (isOwn) writeFileSync(join(folder, '.gitignore'), GITIGNORE);
      await writeText(this.path, this.headingOf(json) + json, { mode: 0o600 });
    } catch (error) {
      const reason = error instanceof Refusal ? error.message : `It cannot be written: ${systemReason(error)}.`;
      say(`llmreq: The cache was not saved in ${shownPath(this.path)}. ${reason}`);
    }
  }

  private headingOf(json: string | Buffer): string {
    return `${HEADING}${this.build} ${sha256(json)}\n`;
  }
}
