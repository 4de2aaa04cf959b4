import { dirname } from 'node:path';
import { ParsedText } from '../json';
import { getOrCreate, Lines, Refusal } from '../text';
import { Baselines } from './baseline';
import { Config, CONFIG_NAME, type ConfigData } from './config';
import { Disk } from './disk';
import { Drafts } from './drafts';
import { configErrors } from './lint-config';
import { filesAbove } from './lookup';
import { readText } from './read';

export class BadConfig extends Refusal {
  constructor(
    readonly path: string,
    message: string,
  ) {
    super(message);
  }
}

/** Finds, checks and remembers the llmreq.json of each folder. */
export class Configs {
  private readonly byFolder = new Map<string, Config>();
  private readonly byPath = new Map<string, Config>();
  private readonly baselines: Baselines;

  readonly disk = new Disk();

  /** For the files that have no llmreq.json. */
  readonly none: Config;

  constructor(private readonly drafts = Drafts.NONE) {
    this.baselines = new Baselines(drafts, this.disk);
    this.none = new Config(undefined, {}, drafts, this.baselines, this.disk);
  }

  /** Throws BadConfig. */
  for(file: string): Config {
    const folder = dirname(file);
    return getOrCreate(this.byFolder, folder, () => {
      const [nearest] = filesAbove(folder, CONFIG_NAME, this.drafts, this.disk);
      if (nearest?.fault) throw new BadConfig(nearest.path, `${nearest.path}: ${nearest.fault}`);
      return nearest ? getOrCreate(this.byPath, nearest.path, () => this.load(nearest.path)) : this.none;
    });
  }

  /** For an editor, which goes on without an llmreq.json that is broken. */
  orNone(file: string): { config: Config; badConfig?: BadConfig } {
    try {
      return { config: this.for(file) };
    } catch (error) {
      if (error instanceof BadConfig) return { config: this.none, badConfig: error };
      throw error;
    }
  }

  private load(path: string): Config {
    const text = this.drafts.textOf(path) ?? readText(path, (reason) => new BadConfig(path, `${path}: ${reason}`));
    const parsed = new ParsedText(text);
    const lines = new Lines(parsed.text);
    const problems = configErrors(parsed).map(({ start, message }) => {
      const { line, column } = lines.positionAt(start);
      return `${path}:${line}:${column}: ${message}`;
    });
    if (problems.length > 0) throw new BadConfig(path, problems.join('\n'));
    return new Config(dirname(path), parsed.value as ConfigData, this.drafts, this.baselines, this.disk);
  }
}
