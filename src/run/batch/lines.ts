import { createHash } from 'node:crypto';
import { basename, dirname, resolve } from 'node:path';
import { applyEdits, remove } from '../../json/edit';
import { ParsedText } from '../../json/parse';
import { valueAt } from '../../json/value';
import { APIS } from '../../kinds';
import { vendorOfOrigin } from '../../providers/providers';
import { Refusal } from '../../text/refusal';
import { mayBeExpectation } from '../../workspace/expectation-names';
import { Redactor } from '../redactor';
import type { ReadyCase, SettledCase, TestCase } from '../suite';
import type { PreparedRequest } from '../types';

/** The name that a model's Batch prices go by. */
export const TIER = 'batch';

/** Faults of a Batch file as a whole, which packing it again removes. */
const FIXED_BY_PACKING: string[] = ['batch-encoding', 'batch-mixed', 'batch-size'];
const OWN_FILES = /^(batch\.json|batch-\d+\.(output|errors)\.jsonl|replies\.jsonl)$/;
const STREAM_FIELDS = ['stream', 'stream_options'];

/** `out` may lie among the requests, where `--kind` or a route would make requests of the run's own files. */
export function* forPacking(cases: Iterable<TestCase>, out: string): Iterable<TestCase> {
  const folder = resolve(out);
  for (const { file, entry } of cases) {
    if (dirname(file) === folder && OWN_FILES.test(basename(file))) continue;
    const findings = entry.findings.filter(({ rule }) => !FIXED_BY_PACKING.includes(rule));
    yield { file, entry: { ...entry, findings } };
  }
}

/** An expectation file that no request uses. It has no position among the cases, so fixing it is no change of input. */
export const isStray = ({ file, entry }: TestCase): boolean => !entry.request && mayBeExpectation(file);

/** Present even where lint or an expectation file holds the request back. */
export const requestOf = (planned: ReadyCase | SettledCase): PreparedRequest | undefined =>
  'request' in planned ? planned.request : planned.plan?.request;

/** Ids are made, not taken from the input, where two files may use the same one. */
export const customIdOf = (index: number): string => `request-${index + 1}`;

export const routeOf = ({ kind }: PreparedRequest): string => `/v1${APIS[kind].path}`;

export function lineOf(index: number, request: PreparedRequest): string {
  return `{"custom_id":"${customIdOf(index)}","method":"POST","url":"${routeOf(request)}","body":${bodyOf(request)}}\n`;
}

/** On one line, and without the fields that ask for a stream, which a batch refuses. */
function bodyOf({ body }: PreparedRequest): string {
  const parsed = body.includes('"stream') ? new ParsedText(body) : undefined;
  const fields = STREAM_FIELDS.filter((field) => valueAt(parsed?.value, [field]) !== undefined);
  const text = fields.reduce((rest, field) => applyEdits(new ParsedText(rest), [remove([field])]), body);
  return compact(text);
}

/** Removes the white space between tokens. Parsing and printing would round large integers, such as a seed. */
function compact(json: string): string {
  let [kept, start, isInString] = ['', 0, false];
  for (let at = 0; at < json.length; at += 1) {
    const char = json[at]!;
    if (char === '\\') at += 1;
    else if (char === '"') isInString = !isInString;
    else if (!isInString && char <= ' ') [kept, start] = [kept + json.slice(start, at), at + 1];
  }
  return kept + json.slice(start);
}

export const serverOf = ({ destination }: PreparedRequest): string =>
  new Redactor(destination).hideInUrl(destination.endpoint.baseUrl);

/** Changes with what is sent and where to, but not with the key, the file's place or its layout. */
export function digestOf(request: PreparedRequest | undefined, server: string | undefined): string {
  if (!request) return '';
  const hash = createHash('sha256').update(`${server} ${request.kind} ${bodyOf(request)}`);
  return hash.digest('base64url').slice(0, 16);
}

/** Any server that is not a vendor's may have the routes, and is asked. */
export function requireBatchApi({ url, kind, destination: { endpoint } }: PreparedRequest): void {
  const { name, batch } = endpoint.provider;
  if (batch?.kinds ? batch.kinds.includes(kind) : !vendorOfOrigin(new URL(url).origin)) return;
  throw noBatchApi(name, batch?.kinds && ` for ${kind} requests`);
}

export const noBatchApi = (server: string, what = ''): Refusal =>
  new Refusal(`${server} has no Batch API with OpenAI's routes${what}. Use llmreq test to send the requests directly.`);
