import type { Claim } from '../providers/catalog';
import type { Profile } from '../providers/profile';
import type { Requirement, Severity } from '../providers/requirements';
import type { Edit } from '../json/edit';
import type { Path } from '../json/value';
import type { Kind } from '../kinds/kind';
import type { Span } from '../text/lines';
import type { Request, Subject } from './request';

export type { Request, Severity };

export interface RuleInfo {
  id: string;
  /** The usual one. Where the id is also a requirement, the profile decides. */
  severity: Severity;
  /** One sentence, for the list of rules. */
  summary: string;
}

export interface Rule extends RuleInfo {
  /**
   * It is run only on a request that holds one of these lists or top-level fields. With neither, on every request. One
   * that lists only schemas must read nothing else of the body: it is not run again on schemas that have passed.
   */
  on?: readonly Subject[];
  fields?: readonly string[];
  kinds?: readonly Kind[];
  /** Asked once for each profile. */
  applies?: (profile: Profile) => unknown;
  /** The fact about the model that its findings rest on. Where that is unconfirmed, none is an error. */
  restsOn?: Claim;
  /** Its findings are about the file and not about what the server takes, so no other finding repeats them. */
  neverDuplicate?: boolean;
  check(request: Request): Iterable<Report>;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Report {
  /** The place at fault. For something missing, the path that it would have. */
  path: Path;
  /** Underlines the key, for a field that is wrong whatever its value. */
  on?: 'key';
  /** The range to underline, where a path cannot say it: part of a string, or a comment. */
  span?: Span;
  message: string;
  /** The message without its advice, for a note that the fix has been made. */
  problem?: string;
  /** What is broken, where that is not the rule's id. It gives the severity, and may be off at this provider. */
  requirement?: Requirement;
  /** For a problem whose severity is the same at every provider. */
  severity?: Severity;
  /** Keeps the request's meaning, so `--fix` applies it unasked. */
  fix?: Fix;
  /** Changes of meaning, or fixes that only the author can choose between. */
  suggestions?: Fix[];
  /** A migration that solves the problem. */
  migration?: { to: Kind; model?: string };
  /** How far the mistake reaches. Other reports at or below these places are duplicates. */
  covers?: Path[];
  /** What the body lacks, if not `path`. A report that covers it, such as one of a misspelling, covers this one too. */
  lacks?: Path[];
}

/** A report with its rule and its severity. */
export interface RuleReport extends Report {
  rule: string;
  severity: Severity;
}

/** A report whose place the caller knows. */
export type Problem = Omit<Report, 'path'>;
