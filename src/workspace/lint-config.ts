import type { ParsedText } from '../json/parse';
import type { Path } from '../json/value';
import { byPosition, toFinding, type Finding } from '../lint/finding';
import type { RuleLevels } from '../lint/lint';
import type { Report } from '../lint/rule';
import { ALL_RULES } from '../lint/rule-list';
import { configReports } from '../lint/schema';
import { textFindings } from '../lint/text-findings';
import { providerOfModel } from '../providers/models';
import { providerNamed } from '../providers/providers';
import { findKeys } from '../text/key-forms';
import { didYouMean } from '../text/nearest';
import type { ConfigData } from './config';
import { baseUrlFault, endpointNames } from './endpoint';

const RESERVED_HEADER =
  /^(host|authorization|(x-|x-goog-)?api-key|proxy-.*|content-(length|encoding)|transfer-encoding|connection|keep-alive|te|trailer|upgrade|expect)$/i;

/** What is wrong with llmreq.json. Any finding stops it from being used: a half-read config could misroute a prompt. */
export function lintConfig(parsed: ParsedText): Finding[] {
  const findings = textFindings(parsed, true);
  if (parsed.value === undefined) return findings;
  const fromSchema = configReports(parsed.value);
  const reports = fromSchema.length > 0 ? fromSchema : [...checkMeaning(parsed.value as ConfigData)];
  return findings
    .concat(reports.map((report) => toFinding(parsed, { rule: 'invalid-value', ...report, severity: 'error' })))
    .sort(byPosition);
}

function* checkMeaning(config: ConfigData): Iterable<Report> {
  for (const [name, { baseUrl, headers = {} }] of Object.entries(config.endpoints ?? {})) {
    const path = ['endpoints', name];
    if (providerNamed(name)?.baseUrl) {
      yield { path, on: 'key', message: `"${name}" is a ready endpoint and cannot be redefined. Choose another name.` };
    }
    const fault = baseUrlFault(baseUrl);
    if (fault) yield { path: [...path, 'baseUrl'], message: fault };
    for (const [header, value] of Object.entries(headers)) {
      const message = headerFault(header, value);
      if (message) yield { path: [...path, 'headers', header], on: 'key', message };
    }
  }

  const names = endpointNames(config);
  for (const [index, { endpoint, kind, files, models, rules }] of (config.routes ?? []).entries()) {
    const path = ['routes', index];
    if (endpoint !== undefined && !names.includes(endpoint)) {
      const message = `No endpoint is named "${endpoint}".${didYouMean(endpoint, names)}`;
      yield { path: [...path, 'endpoint'], message };
    }
    if (kind && (files === undefined || models !== undefined)) {
      yield { path: [...path, 'kind'], message: 'A route that gives a kind matches by "files" alone.' };
    }
    yield* checkRuleIds(rules, [...path, 'rules']);
  }
  yield* checkRuleIds(config.rules, ['rules']);

  for (const [id, { like }] of Object.entries(config.models ?? {})) {
    if (like === undefined || providerOfModel(like)) continue;
    yield { path: ['models', id, 'like'], message: `"${like}" is not among the models that llmreq knows.` };
  }
}

function headerFault(name: string, value: string): string | undefined {
  if (RESERVED_HEADER.test(name))
    return `The ${name} header is llmreq's to set. A key belongs in the environment or in .env.`;
  if (findKeys(value).length > 0) return 'This header holds a key, which belongs in the environment or in .env.';
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return 'A header name has no spaces, colons or characters beyond ASCII.';
  return /^[\t\x20-\x7E]*$/.test(value) ? undefined : 'A header value is one line of ASCII.';
}

function* checkRuleIds(levels: RuleLevels = {}, path: Path): Iterable<Report> {
  const ids = ALL_RULES.map(({ id }) => id);
  for (const id of Object.keys(levels)) {
    if (!ids.includes(id))
      yield { path: [...path, id], on: 'key', message: `No rule is named "${id}".${didYouMean(id, ids)}` };
  }
}
