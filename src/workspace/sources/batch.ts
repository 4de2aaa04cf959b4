import { applyEdits, set } from '../../json/edit';
import { ParsedText, spanOf, tryParse } from '../../json/parse';
import { asObject, asString } from '../../json/value';
import { APIS, kindOfUrl } from '../../kinds';
import type { Kind } from '../../kinds/kind';
import { replaceSpans } from '../../text/lines';
import type { Entry, SourceFile, SourceRequest } from './entry';

export function isBatchLine(text: string): boolean {
  const line = asObject(tryParse(text.trim()));
  return line?.body !== undefined && line.custom_id !== undefined;
}

export function* batchEntries(file: SourceFile, lines: Iterable<string>): Iterable<Entry> {
  let line = 0;
  for (const text of lines) {
    line += 1;
    const parsed = new ParsedText(text);
    const { custom_id: id, url } = asObject(parsed.value) ?? {};
    const kind = kindOfUrl(asString(url) ?? '');
    yield {
      format: 'batch',
      excerpt: { text, line },
      id: asString(id),
      findings: [],
      request: kind && requestIn(file, kind, parsed),
      skipped: typeof url === 'string' && !kind ? 'other-api' : undefined,
    };
  }
}

function requestIn({ path, config }: SourceFile, kind: Kind, line: ParsedText): SourceRequest | undefined {
  const node = line.nodeAt(['body']);
  if (node?.type !== 'object') return undefined;
  const body = spanOf(node);
  const withBody = (text: string, newKind: Kind): string => {
    const changed = replaceSpans(line.text, [body], () => text);
    const url = asString(asObject(line.value)?.url);
    if (newKind === kind || !url) return changed;
    return applyEdits(new ParsedText(changed), [set(['url'], url.replace(APIS[kind].path, APIS[newKind].path))]);
  };
  return {
    path,
    config,
    kind,
    parsed: new ParsedText(line.text.slice(body.start, body.end)),
    choice: {},
    locate: ({ start, end }) => ({ start: body.start + start, end: body.start + end }),
    rewriting: () => ({ withBody }),
  };
}
