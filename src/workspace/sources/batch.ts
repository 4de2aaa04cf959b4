import { applyEdits, set } from '../../json/edit';
import { ParsedText, spanOf } from '../../json/parse';
import { asObject, asString, type JsonObject } from '../../json/value';
import { APIS, kindOfUrl } from '../../kinds';
import type { Kind } from '../../kinds/kind';
import { shapeOf } from '../../kinds/shape';
import { BatchChecker } from '../../lint/batch';
import { withLevels } from '../../lint/lint';
import { replaceSpans } from '../../text/lines';
import { lintProvider } from '../endpoint';
import type { Entry, SourceFile, SourceRequest } from './entry';

export const isBatchLine = (line: JsonObject | undefined): boolean =>
  line?.body !== undefined && (line.custom_id ?? line.url) !== undefined;

export function* batchEntries(file: SourceFile, lines: Iterable<string>): Iterable<Entry> {
  const { path, config, choice } = file;
  const checker = new BatchChecker();
  let line = 0;
  // A file goes to one provider, which the first model decides.
  let fileModel: string | undefined;

  const entryOf = (text: string): Entry => {
    const parsed = new ParsedText(text);
    const { custom_id: id, url, body } = asObject(parsed.value) ?? {};
    const model = (fileModel ??= asString(asObject(body)?.model));
    const findings = checker.check(parsed, lintProvider({ path, config, model }, choice));
    const kind = typeof url === 'string' ? kindOfUrl(url) : shapeOf(body);
    return {
      format: 'batch',
      excerpt: { text, line: (line += 1) },
      id: asString(id),
      findings: parsed.value === undefined ? findings : withLevels(findings, config.rulesFor(path, model)),
      request: kind && requestIn(file, kind, parsed),
      skipped: !kind && asObject(body) ? 'other-api' : undefined,
    };
  };
  for (const text of lines) yield entryOf(text);
  if (line === 0) yield entryOf('');
}

function requestIn({ path, config }: SourceFile, kind: Kind, line: ParsedText): SourceRequest | undefined {
  const node = line.nodeAt(['body']);
  if (node?.type !== 'object') return undefined;
  const body = spanOf(node);
  const withBody = (text: string, newKind: Kind): string => {
    // In JSON a line break is never within a string.
    const changed = replaceSpans(line.text, [body], () => text.replace(/[\r\n]\s*/g, ''));
    const url = asString(asObject(line.value)?.url);
    if (newKind === kind || !url) return changed;
    return applyEdits(new ParsedText(changed), [set(['url'], url.replace(APIS[kind].path, APIS[newKind].path))]);
  };
  return {
    path,
    config,
    kind,
    parsed: new ParsedText(line.text.slice(body.start, body.end)),
    isBatchLine: true,
    choice: {},
    locate: ({ start, end }) => ({ start: body.start + start, end: body.start + end }),
    rewriting: () => ({ withBody }),
  };
}
