import { basename, dirname, relative, sep } from 'node:path';
import type Picomatch from 'picomatch';
import { isExpectationName, kindOf, type Kind } from '../kinds';
import type { RuleLevels } from '../lint';
import type { FieldLists, ModelOverrides, ProviderId } from '../providers';
import { getOrCreate } from '../text';
import { BASELINE_NAME, type Baselines } from './baseline';
import { hasSharedSuffix, kindByContent, type OtherClaims } from './claim';
import { Disk } from './disk';
import { Drafts } from './drafts';

export const CONFIG_NAME = 'llmreq.json';

interface RouteSettings {
  endpoint?: string;
  kind?: Kind;
  rules?: RuleLevels;
}

/** The content of llmreq.json, once it has passed its schema. */
export interface ConfigData {
  endpoints?: Record<string, { provider?: ProviderId; baseUrl: string; headers?: Record<string, string> } & FieldLists>;
  routes?: (RouteSettings & { files?: string | string[]; models?: string | string[] })[];
  models?: ModelOverrides;
  rules?: RuleLevels;
  ignore?: string[];
  discover?: boolean;
  shutdownWarningDays?: number;
}

type Matcher = (text: string) => boolean;

type ConfigRoute = RouteSettings & { files?: Matcher; models?: Matcher };

/** What llmreq.json says about the files below it. Paths are absolute, and `folder` has its links resolved. */
export class Config {
  static readonly NONE = new Config(undefined, {});

  private readonly routes: ConfigRoute[];
  private readonly ignored: Matcher | undefined;
  /** Several settings are asked for each file. */
  private readonly routesByFile = new Map<string, ConfigRoute[]>();

  constructor(
    readonly folder: string | undefined,
    readonly data: ConfigData,
    /** What it was read through. So are the requests, expectations and .env files that it holds for. */
    readonly drafts = Drafts.NONE,
    /** Absent where the files are not on disk. */
    readonly baselines?: Baselines,
    readonly disk = new Disk(),
  ) {
    this.routes = (data.routes ?? []).map(({ files, models, ...settings }) => ({
      ...settings,
      files: files === undefined ? undefined : fileMatcher(files),
      // In a model id a slash is an ordinary character.
      models: models === undefined ? undefined : picomatch()(models, { bash: true, dot: true }),
    }));
    this.ignored = data.ignore && fileMatcher(data.ignore);
  }

  /** A setting from the first matching route that has it. */
  routed<Name extends 'endpoint' | 'kind'>(name: Name, file: string, model?: string): RouteSettings[Name] {
    return this.matching(file, model).find((route) => route[name] !== undefined)?.[name];
  }

  /**
   * By the file's suffix, else by a route, else by the flag. Where other programs use that suffix too, the content
   * decides: `text`, or else what the file holds.
   */
  kindOf(file: string, { text, ...flags }: OtherClaims & { text?: string } = {}): Kind | undefined {
    const named = kindOf(file);
    if (named && !hasSharedSuffix(file)) return named;
    const kind = isPlainJsonName(file) ? (this.routed('kind', file) ?? flags.kind) : undefined;
    if (!named) return kind;
    const discover = flags.discover ?? this.data.discover;
    return kindByContent(named, file, text ?? this.drafts.textOf(file), { kind, discover });
  }

  /** Each rule's level comes from the first matching route that names the rule, or else from the top level. */
  rulesFor(file: string, model: string | undefined): RuleLevels | undefined {
    return this.matching(file, model).reduceRight(
      (levels, { rules }) => (rules ? { ...levels, ...rules } : levels),
      this.data.rules,
    );
  }

  /** A baseline is always ignored, whatever route or flag happens to match it. */
  ignores(file: string): boolean {
    return file.endsWith(sep + BASELINE_NAME) || (this.ignored?.(this.relative(file)) ?? false);
  }

  private matching(file: string, model: string | undefined): ConfigRoute[] {
    if (this.routes.length === 0) return this.routes;
    const forFile = getOrCreate(this.routesByFile, file, () => {
      let path: string | undefined;
      return this.routes.filter(({ files }) => files?.((path ??= this.relative(file))) ?? true);
    });
    return forFile.filter(({ models }) => !models || (model !== undefined && models(model)));
  }

  private relative(file: string): string {
    const { real } = this.disk.folder(dirname(file));
    return relative(this.folder ?? '', real.prefix + basename(file)).replaceAll(sep, '/');
  }
}

/** Whether a file may be given a kind from outside. */
export function isPlainJsonName(file: string): boolean {
  return /\.jsonc?$/i.test(file) && ![CONFIG_NAME, BASELINE_NAME].includes(basename(file)) && !isExpectationName(file);
}

/** As in .gitignore, a pattern that names a folder takes in all below it, and a later `!pattern` takes files out. */
function fileMatcher(globs: string | string[]): Matcher {
  const patterns = [globs].flat().map((glob) => {
    const plain = glob.replace(/^!?(\.?\/)?|\/$/g, '') || '**';
    return { negated: glob.startsWith('!'), matches: globMatcher(plain) };
  });
  return (file) => patterns.findLast(({ matches }) => matches(file))?.negated === false;
}

function globMatcher(glob: string): Matcher {
  // Most patterns start with plain folder names, which are far cheaper to compare. Many have nothing else.
  const start = /^[\w/-]+(?=\/[^|]*$|$)/.exec(glob)?.[0] ?? '';
  const folder = `${start}/`;
  if (glob === start || glob === `${folder}**`) return (file) => file.startsWith(folder) || file === start;
  const matches = picomatch()([glob, `${glob}/**/*`], { dot: true });
  return (file) => file.startsWith(start) && matches(file);
}

/** Loaded on first use, since most projects have no pattern to match. */
export const picomatch = (): typeof Picomatch => require('picomatch') as typeof Picomatch;
