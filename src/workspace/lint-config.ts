import {
  asObject,
  asString,
  isObject,
  objectsIn,
  rename,
  set,
  toPointer,
  type Json,
  type JsonObject,
  type ParsedText,
  type Path,
} from '../json';
import { ALL_RULES, byPosition, configReports, textFindings, toFinding, type Finding, type Report } from '../lint';
import { modelsOf, PROVIDER_IDS, providerNamed, providerOfModel, VENDOR_IDS, type Model } from '../providers';
import { findKeys, nearest } from '../text';
import { baseUrlFault, endpointNames } from './endpoint';
import { checkFieldLists, misspeltFields } from './field-lists';

const RESERVED_HEADER =
  /^(host|authorization|(x-|x-goog-)?api-key|proxy-.*|content-(length|encoding)|transfer-encoding|connection|keep-alive|te|trailer|upgrade|expect)$/i;

/** What is wrong with llmreq.json, and what may be. */
export function lintConfig(parsed: ParsedText): Finding[] {
  const warnings = membersOf(asObject(parsed.value)?.endpoints)
    .flatMap(([name, endpoint]) => [...misspeltFields(asObject(endpoint) ?? {}, ['endpoints', name])])
    .map((report) => toFinding(parsed, { rule: 'invalid-value', ...report, severity: 'warning' }));
  const errors = configErrors(parsed);
  return [...errors, ...warnings.filter(({ start }) => !errors.some((error) => error.start === start))].sort(
    byPosition,
  );
}

/** Any of these stops llmreq.json from being used: a half-read config could misroute a prompt. */
export function configErrors(parsed: ParsedText): Finding[] {
  const findings = textFindings(parsed, true);
  if (parsed.value === undefined) return findings;
  const fromSchema = configReports(parsed.value);
  const atFault = new Set(fromSchema.map(({ path }) => toPointer(path)));
  // A wrong name is a mistake apart from any in its value.
  const others = [...checkMeaning(asObject(parsed.value) ?? {})].filter(
    ({ path, on }) => on === 'key' || !atFault.has(toPointer(path)),
  );
  for (const report of [...fromSchema, ...others])
    findings.push(toFinding(parsed, { rule: 'invalid-value', ...report, severity: 'error' }));
  return findings.sort(byPosition);
}

/** The models that `like` is meant for. A gateway's are the same ones under other names. */
export const vendorModels = (): Model[] => VENDOR_IDS.flatMap((id) => modelsOf(id));

const membersOf = (value: Json | undefined): [string, Json | undefined][] => Object.entries(asObject(value) ?? {});

/** Passes over whatever has the wrong shape, which the schema reports. */
function* checkMeaning(config: JsonObject): Iterable<Report> {
  for (const [name, endpoint] of membersOf(config.endpoints)) {
    const { baseUrl, headers, provider } = asObject(endpoint) ?? {};
    const path = ['endpoints', name];
    if (providerNamed(name)?.isReserved) {
      yield { path, on: 'key', message: `"${name}" is a ready endpoint and cannot be redefined. Choose another name.` };
    }
    if (typeof provider === 'string' && !providerNamed(provider)) {
      yield unknownName(`No provider is named "${provider}".`, [...path, 'provider'], nearest(provider, PROVIDER_IDS));
    }
    yield* checkFieldLists(asObject(endpoint) ?? {}, path);
    const fault = typeof baseUrl === 'string' && baseUrlFault(baseUrl);
    if (fault) yield { path: [...path, 'baseUrl'], message: fault };
    for (const [header, value] of membersOf(headers)) {
      const message = headerFault(header, asString(value) ?? '');
      if (message) yield { path: [...path, 'headers', header], on: 'key', message };
    }
  }

  // While "endpoints" is misspelt or is not an object, its names are unknown.
  const hasNames = isObject(config.endpoints) || !Object.keys(config).some((key) => nearest(key, ['endpoints']));
  const names = endpointNames(Object.keys(asObject(config.endpoints) ?? {}));
  for (const [index, route] of objectsIn(config.routes)) {
    const { endpoint, kind, models, rules } = route;
    const path = ['routes', index];
    if (hasNames && typeof endpoint === 'string' && !names.includes(endpoint)) {
      yield unknownName(`No endpoint is named "${endpoint}".`, [...path, 'endpoint'], nearest(endpoint, names));
    }
    const hasFiles = Object.keys(route).some((key) => nearest(key, ['files']));
    if (kind && (!hasFiles || models !== undefined)) {
      yield { path: [...path, 'kind'], message: 'A route that gives a kind matches by "files" alone.' };
    }
    yield* checkRuleIds(rules, [...path, 'rules']);
  }
  yield* checkRuleIds(config.rules, ['rules']);

  let known: string[] | undefined;
  for (const [id, model] of membersOf(config.models)) {
    const like = asString(asObject(model)?.like);
    if (like === undefined || providerOfModel(like)) continue;
    const meant = nearest(like, (known ??= vendorModels().map((one) => one.id)));
    yield unknownName(`"${like}" is not among the models that llmreq knows.`, ['models', id, 'like'], meant);
  }
}

function unknownName(problem: string, path: Path, meant: string | undefined, on?: 'key'): Report {
  if (meant === undefined) return { path, on, message: problem };
  const suggestions = [{ title: `Use "${meant}"`, edits: [on ? rename(path, meant) : set(path, meant)] }];
  return { path, on, message: `${problem} Did you mean "${meant}"?`, suggestions };
}

function headerFault(name: string, value: string): string | undefined {
  if (RESERVED_HEADER.test(name))
    return `The ${name} header is llmreq's to set. A key belongs in the environment or in .env.`;
  if (findKeys(value).length > 0) return 'This header holds a key, which belongs in the environment or in .env.';
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return 'A header name has no spaces, colons or characters beyond ASCII.';
  return /^[\t\x20-\x7E]*$/.test(value) ? undefined : 'A header value is one line of ASCII.';
}

function* checkRuleIds(levels: Json | undefined, path: Path): Iterable<Report> {
  const ids = ALL_RULES.map(({ id }) => id);
  const written = Object.keys(asObject(levels) ?? {});
  // Renaming to a rule that is listed too would overwrite its level.
  const unused = ids.filter((id) => !written.includes(id));
  for (const id of written) {
    if (!ids.includes(id)) yield unknownName(`No rule is named "${id}".`, [...path, id], nearest(id, unused), 'key');
  }
}
