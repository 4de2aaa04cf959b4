import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ParsedText } from '../json/parse';
import { asObject } from '../json/value';
import { isBatchName, isExpectationName, KINDS } from '../kinds/kind';
import { lintExpectation } from '../lint/expectation';
import type { Finding } from '../lint/finding';
import { wholeFileFinding } from '../lint/text-findings';
import { nearest } from '../text/nearest';
import { Refusal } from '../text/refusal';
import type { Config } from './config';
import { readText } from './read';

/** An expectation file, with all that is wrong with it. */
export interface Expectation {
  /** Absolute. */
  path: string;
  parsed: ParsedText;
  findings: Finding[];
}

interface Located {
  path: string;
  config: Config;
}

const SUFFIX = '.expect.json';
const REQUEST_ENDING = new RegExp(`(\\.(${KINDS.join('|')}|batch))?\\.(json[cl]?|har|ya?ml)$`, 'i');

/** The kind is left out, so that the name still fits after a migration. */
const stemOf = (name: string): string => name.replace(REQUEST_ENDING, '');

/** Where a request's expectation file is, or would be. */
export const expectationPathOf = (request: string): string => stemOf(request) + SUFFIX;

/** For a name that is, or was perhaps meant to be, that of an expectation file: the part that names its request. */
function intendedStem(name: string): string | undefined {
  const [, stem, word = ''] = /^(.+)[._-]([a-z]{5,12})\.jsonc?$/i.exec(name) ?? [];
  if (!/^e/i.test(word) || !nearest(word, ['expect', 'expectations'])) return undefined;
  return stemOf(`${stem}.json`);
}

export const mayBeExpectation = (path: string): boolean => intendedStem(basename(path)) !== undefined;

/** The files of a folder by the stem that they have, or were meant to have. */
interface Listing {
  expectations: Map<string, string[]>;
  others: Map<string, string[]>;
}

/** Pairs requests with expectation files. It lists each folder once, so it is for one command or one run. */
export class Expectations {
  private readonly listings = new Map<string, Listing>();
  /** The lines of a Batch file come one after another. */
  private last: { path: string; found: ReturnType<Expectations['of']> } | undefined;

  /** A request's expectation file, and those that seem meant for it but have a wrong name. */
  of({ path, config }: Located): { expectation?: Expectation; misnamed: Expectation[] } {
    if (this.last?.path === path) return this.last.found;
    const paths = this.listingOf(path).expectations.get(stemOf(basename(path))) ?? [];
    const files = paths.flatMap((each) => this.read({ path: each, config }, undefined, true) ?? []);
    const expectation = files.find((file) => file.path === expectationPathOf(path));
    this.last = { path, found: { expectation, misnamed: files.filter((file) => file !== expectation) } };
    return this.last.found;
  }

  /** The request files that an expectation file is, or seems, meant for. */
  requestsOf({ path, config }: Located): string[] {
    const paths = this.listingOf(path).others.get(intendedStem(basename(path)) ?? '') ?? [];
    // Whether a file of any other name holds requests is known only once it is read, so that is given the benefit.
    const claimed = paths.filter((each) => config.kindOf(each) ?? isBatchName(each));
    return claimed.length > 0 ? claimed : paths;
  }

  /** Undefined for a file that only has a similar name, such as an expected reply. `text` stands in for the disk. */
  read(file: Located, text?: string, hasRequest = this.requestsOf(file).length > 0): Expectation | undefined {
    const { path } = file;
    const stem = intendedStem(basename(path));
    const isMeant = isExpectationName(path);
    let parsed = new ParsedText('');
    try {
      parsed = new ParsedText(text ?? readText(path));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return isMeant ? { path, parsed, findings: [wholeFileFinding('unreadable', error.message)] } : undefined;
    }
    if (!isMeant && !(hasRequest && looksLikeExpectation(parsed))) return undefined;

    const findings = lintExpectation(parsed);
    if (!hasRequest) findings.unshift(unused(parsed, this.whyNoRequest(path, stem ?? '')));
    else if (basename(path) !== stem + SUFFIX) findings.unshift(unused(parsed, `Rename it to ${stem}${SUFFIX}.`));
    return { path, parsed, findings };
  }

  private whyNoRequest(path: string, stem: string): string {
    const { others, expectations } = this.listingOf(path);
    const meant = nearest(
      stem,
      [...others.keys()].filter((other) => !expectations.has(other)),
    );
    return `There is no request such as ${stem}.chat.json beside it. ${meant ? `Did you mean ${meant}${SUFFIX}?` : 'Rename or delete it.'}`;
  }

  private listingOf(file: string): Listing {
    const folder = dirname(file);
    if (!this.listings.has(folder)) this.listings.set(folder, list(folder));
    return this.listings.get(folder)!;
  }
}

function list(folder: string): Listing {
  const listing: Listing = { expectations: new Map(), others: new Map() };
  for (const name of readdirSync(folder).filter((each) => REQUEST_ENDING.test(each))) {
    const add = (files: Map<string, string[]>, stem: string): unknown =>
      files.set(stem, [...(files.get(stem) ?? []), join(folder, name)]);
    const intended = intendedStem(name);
    if (intended !== undefined) add(listing.expectations, intended);
    if (!isExpectationName(name)) add(listing.others, stemOf(name));
  }
  return listing;
}

function looksLikeExpectation({ value }: ParsedText): boolean {
  const { properties, allOf, anyOf } = asObject(value) ?? {};
  return (properties ?? allOf ?? anyOf) !== undefined;
}

function unused(parsed: ParsedText, advice: string): Finding {
  const message = `No request uses this expectation file. ${advice}`;
  return { rule: 'unused-expectation', severity: 'error', message, path: [], ...parsed.locate([]), suggestions: [] };
}
