import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { kindOf, type Kind } from '../request/kind';
import type { ModelOverrides } from './models';
import type { ProviderId } from './providers';

export const CONFIG_NAME = 'llmreq.json';

export type RuleLevels = Record<string, 'off' | 'hint' | 'warning' | 'error'>;

interface RouteSettings {
  endpoint?: string;
  kind?: Kind;
  rules?: RuleLevels;
}

/** The content of llmreq.json, once it has passed its schema. */
export interface ConfigData {
  endpoints?: Record<string, { provider?: ProviderId; baseUrl: string; headers?: Record<string, string> }>;
  routes?: (RouteSettings & { files?: string | string[]; models?: string | string[] })[];
  models?: ModelOverrides;
  rules?: RuleLevels;
  ignore?: string[];
}

type Matcher = (text: string) => boolean;

/** What llmreq.json says about the files below it. Paths are absolute. */
export class Config {
  static readonly NONE = new Config(undefined, {});

  private readonly routes: (RouteSettings & { files?: Matcher; models?: Matcher })[];
  private readonly ignored: Matcher | undefined;

  constructor(
    readonly folder: string | undefined,
    readonly data: ConfigData,
  ) {
    this.routes = (data.routes ?? []).map(({ files, models, ...settings }) => ({
      ...settings,
      files: files === undefined ? undefined : fileMatcher(files),
      // In a model id a slash is an ordinary character.
      models: models === undefined ? undefined : picomatch(models, { bash: true, dot: true }),
    }));
    this.ignored = data.ignore && fileMatcher(data.ignore);
  }

  /** A setting from the first matching route that has it. */
  routed<Name extends keyof RouteSettings>(name: Name, file: string, model?: string): RouteSettings[Name] {
    return this.routes.find(
      (route) =>
        route[name] !== undefined &&
        (route.files?.(this.relative(file)) ?? true) &&
        (!route.models || (model !== undefined && route.models(model))),
    )?.[name];
  }

  /** By the file's suffix, else by a route. */
  kindOf(file: string): Kind | undefined {
    return kindOf(file) ?? (isPlainJsonName(file) ? this.routed('kind', file) : undefined);
  }

  rulesFor(file: string, model: string | undefined): RuleLevels {
    return { ...this.data.rules, ...this.routed('rules', file, model) };
  }

  ignores(file: string): boolean {
    return this.ignored?.(this.relative(file)) ?? false;
  }

  private relative(file: string): string {
    return relative(this.folder ?? '', file).replaceAll(sep, '/');
  }
}

/** Whether a file may be given a kind from outside. */
export function isPlainJsonName(file: string): boolean {
  return /\.jsonc?$/i.test(file) && !file.endsWith(sep + CONFIG_NAME);
}

/** As in .gitignore, a pattern that names a folder takes in all below it, and a later `!pattern` takes files out. */
function fileMatcher(globs: string | string[]): Matcher {
  const patterns = [globs].flat().map((glob) => {
    const plain = glob.replace(/^!?(\.?\/)?|\/$/g, '') || '**';
    return { negated: glob.startsWith('!'), matches: picomatch([plain, `${plain}/**/*`], { dot: true }) };
  });
  return (file) => patterns.findLast(({ matches }) => matches(file))?.negated === false;
}

/** The nearest llmreq.json at or above a folder, within its repository or, outside one, within the workspace. */
export function findConfig(folder: string, workspace: string | undefined): string | undefined {
  return foldersUpToRoot(folder, workspace)
    .map((above) => join(above, CONFIG_NAME))
    .find((path) => existsSync(path));
}

/** A folder and those above it, up to the root of its repository or workspace. */
export function foldersUpToRoot(folder: string, workspace: string | undefined): string[] {
  const folders = [folder];
  for (let at = folder; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  const repository = folders.findIndex((above) => existsSync(join(above, '.git')));
  if (repository >= 0) return folders.slice(0, repository + 1);
  return folders.filter((above) => above === folder || (workspace !== undefined && isWithin(workspace, above)));
}

function isWithin(outer: string, path: string): boolean {
  const way = relative(outer, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}
