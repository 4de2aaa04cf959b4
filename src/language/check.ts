import { applyEdits, isObject, ParsedText, replacementBetween, set, toPointer } from '../json';
import { byPosition, lint, profileFor, wholeFileFinding, type Finding, type LintOptions } from '../lint';
import { vendorOfModel, type Profile } from '../providers';
import { oncePer, Refusal, type Span } from '../text';
import {
  choiceFor,
  Expectations,
  foreignVendor,
  lintConfig,
  lintOptionsFor,
  lintProvider,
  mayBeExpectation,
  modelIdOf,
  readText,
  routingOf,
  type EndpointChoice,
  type Entry,
  type SourceRequest,
} from '../workspace';
import { withBaseline, type Acceptance } from './baseline/accept';
import { isChecked, requestEntryOf, sourceEntries, type DocumentFile } from './document';
import { checkCode, joiningLists } from './models/model-ids';

/** A finding with its span in an excerpt. */
export interface PlacedFinding extends Finding {
  /** For one about a request's body, its span there. Its fixes are then for the body too. */
  inBody?: Span;
  /** Present if the baseline accepts it, which makes it a hint. */
  accepted?: Acceptance;
}

/** An entry of a file, with all that is wrong with it, in the order of the text. */
export interface Checked extends Pick<Entry, 'excerpt' | 'request' | 'skipped'> {
  /** `unreadable` stands for the rest of a file that could not be read. */
  format: Entry['format'] | 'expectation' | 'config' | 'code' | 'unreadable';
  findings: PlacedFinding[];
  /** Absent unless it has a body that is an object. */
  profile?: Profile;
}

const NO_CALL =
  'No call in this recording could be read. It is broken, its bodies were not recorded, or they are in a format that llmreq does not read.';

/**
 * What is wrong with a file of any sort, an entry at a time, so that a Batch file is never held whole. Nothing for a
 * file that is ignored or unrelated. Files that share `pairs` are checked in one pass: their folder is listed once,
 * and they compete for a baseline's entries.
 */
export function* check(file: DocumentFile, pairs = new Expectations()): Iterable<Checked> {
  for (const entry of withBaseline(file, (each) => checkAlone(each, pairs), pairs))
    yield file.keepsListsApart ? entry : joiningLists(entry);
}

function* checkAlone(file: DocumentFile, pairs: Expectations): Iterable<Checked> {
  if (!isChecked(file)) return;
  const { path, text, role } = file;
  try {
    const expectation = mayBeExpectation(path) && pairs.read(file, text);
    if (expectation) {
      yield whole('expectation', expectation.parsed.text, expectation.findings);
    } else if (role === 'config') {
      const parsed = new ParsedText(text ?? readText(path));
      yield whole('config', parsed.text, lintConfig(parsed));
    } else if (role === 'code') {
      yield* checkCode(file);
    } else if (role === 'source') {
      const known = text === undefined ? undefined : checkedRequest(file);
      yield* known ? [known] : checkSource(file);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield unreadable(error.message);
  }
}

/** Remembered, since an editor asks for the fixes each time the cursor moves. */
const checkedRequest = oncePer((file: DocumentFile): Checked | undefined => {
  const entry = requestEntryOf(file);
  return entry && checkEntry(file, entry);
});

function* checkSource(file: DocumentFile): Iterable<Checked> {
  let isUnread: boolean | undefined;
  let holdsRequests = false;
  for (const entry of sourceEntries(file)) {
    holdsRequests ||= entry.skipped !== 'other-format';
    isUnread = isUnread !== false && entry.skipped === 'unreadable';
    yield checkEntry(file, entry);
  }
  if (isUnread && !file.isDiscovered) yield unreadable(NO_CALL);
  // JSON and YAML are also how programs are configured. One that was skipped does not count as checked for that.
  if (!holdsRequests) yield* checkCode(file).filter(({ findings }) => isUnread === undefined || findings.length > 0);
}

function whole(format: Checked['format'], text: string, findings: Finding[]): Checked {
  return { format, excerpt: { text, line: 1 }, findings };
}

export const unreadable = (reason: string): Checked =>
  whole('unreadable', '', [wholeFileFinding('unreadable', reason)]);

export function checkEntry(file: DocumentFile, entry: Entry): Checked {
  const { format, excerpt, request } = entry;
  if (entry.modelOnly) return { ...entry, findings: retirementsOf(file, entry.modelOnly) };
  if (!request) return { ...entry, findings: entry.findings.toSorted(byPosition) };
  const { parsed, options } = asLinted(file, request);
  let found = lint(parsed, options);
  if (request.isBatchLine && options.provider.batch?.jobNamesModel) {
    found = found.filter(({ rule, path }) => rule !== 'missing-field' || toPointer(path) !== '/model');
  }
  if (request.allowsMore) found = found.filter(({ rule }) => rule !== 'missing-field' && rule !== 'dependent-field');
  // What cannot be rewritten, such as a recording, gets no advice to convert it. Nor does a captured copy.
  if (found.some(({ migration }) => migration) && (file.sentTo !== undefined || !request.rewriting().isAllowed)) {
    found = found.map((finding) =>
      finding.migration ? { ...finding, message: finding.migration.problem, migration: undefined } : finding,
    );
  }
  if (format === 'recording') found = found.map(asRecorded);
  if (parsed !== request.parsed && found.length > 0) found = inOriginal(found, request.parsed.text, parsed.text);
  const placed = found.map((finding) => ({ inBody: finding, ...finding, ...request.locate(finding) }));
  const profile = isObject(parsed.value) ? profileFor(parsed, options) : undefined;
  return { format, excerpt, request, profile, findings: [...entry.findings, ...placed].sort(byPosition) };
}

/** The document's `model` is left out of this: it is for requests that can be checked whole. */
function retirementsOf({ date }: DocumentFile, request: SourceRequest): Finding[] {
  return lint(request.parsed, lintOptionsFor(request, request.choice, date))
    .filter(({ rule }) => rule === 'retired-model')
    .map((finding) => ({ ...asRecorded(finding), ...request.locate(finding), migration: undefined, suggestions: [] }));
}

/** A message says what to change, and without this the reader would change it in the recording. */
const asRecorded = (finding: Finding): Finding => ({
  ...finding,
  message: `In a recording: ${finding.message} Change the code that sends this request, and record it again.`,
});

/** The body that lint sees, which names the document's `model` if it has one, and the options for that body. */
export function asLinted(file: DocumentFile, request: SourceRequest): { parsed: ParsedText; options: LintOptions } {
  const { choice = {}, model, date } = file;
  if (model === undefined || !isObject(request.parsed.value)) {
    return { parsed: request.parsed, options: lintOptionsFor(request, choiceFor(request, choice), date) };
  }
  const parsed = new ParsedText(applyEdits(request.parsed, [set(['model'], model)]));
  return { parsed, options: lintOptionsFor({ ...request, parsed }, choiceWith(request, model, choice), date) };
}

/** Where a request would go with another model: where it goes now, unless that place does not serve the model. */
function choiceWith(request: SourceRequest, model: string, asked: EndpointChoice): EndpointChoice {
  if (asked.provider) return asked;
  const choice = choiceFor(request, asked);
  const provider = lintProvider(routingOf(request, model), choice);
  const vendor = foreignVendor(provider, modelIdOf(request), model);
  if (vendor) return { provider: vendor.id };
  const isElsewhere = vendorOfModel(model) ? provider.isUnknown : provider.onlyOwnModels;
  return isElsewhere ? asked : choice;
}

/** Findings on a text with another model, moved to the text as it is. Their fixes are for a text that is in no file. */
function inOriginal(findings: Finding[], original: string, changed: string): Finding[] {
  const { start, end, text: added } = replacementBetween(original, changed);
  const back = (at: number): number =>
    at >= start + added.length ? at - start - added.length + end : Math.min(at, start);
  return findings.map((finding) => ({
    ...finding,
    start: back(finding.start),
    end: back(finding.end),
    fix: undefined,
    suggestions: [],
  }));
}
