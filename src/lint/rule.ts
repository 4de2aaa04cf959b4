import type { Model } from '../providers/models';
import type { Provider, ProviderId } from '../providers/providers';
import type { Edit } from '../request/edit';
import type { JsonObject, Path } from '../request/json';
import type { Kind } from '../request/kind';
import type { Span } from '../request/lines';
import type { ParsedText } from '../request/parse';

/** `error`: the server refuses this. `warning`: ignored, about to stop working, or very likely a slip. `hint`: advice. */
export type Severity = 'error' | 'warning' | 'hint';

/** What a rule looks at. The body may break the schema anywhere, so a rule passes over what it cannot read. */
export interface Request {
  kind: Kind;
  body: JsonObject;
  parsed: ParsedText;
  provider: Provider;
  /** Absent when nothing is known of the model at this provider. */
  model: Model | undefined;
  /** Looks up another model at the same provider, the user's own entries included. */
  findModel: (id: string) => Model | undefined;
  /** YYYY-MM-DD. */
  today: string;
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
  /** In place of the rule's usual severity. */
  severity?: Severity;
  /** Keeps the request's meaning, so `--fix` applies it unasked. */
  fix?: Fix;
  /** Mends that change the meaning, or that only the author can choose between. */
  suggestions?: Fix[];
  /**
   * Places where other findings, at or below them, only restate this one and are dropped. Otherwise a value that the
   * schema refuses gets the schema's finding alone.
   */
  explains?: Path[];
}

export interface Rule {
  id: string;
  severity: Severity;
  /** One sentence, for the list of rules. */
  summary: string;
  /** Absent for a rule that holds for every kind. */
  kinds?: readonly Kind[];
  /** Absent for a rule that holds at every provider. */
  providers?: readonly ProviderId[];
  /** The only things that the rule looks at, such as schemas. In a request that has none, it is not run. */
  about?: (request: Request) => readonly unknown[];
  check(request: Request): Iterable<Report>;
}

export function holdsFor({ kinds, providers }: Rule, { kind, provider }: Request): boolean {
  return (kinds?.includes(kind) ?? true) && (providers?.includes(provider.id) ?? true);
}
