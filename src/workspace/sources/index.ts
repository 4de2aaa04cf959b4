import { ParsedText } from '../../json/parse';
import { isBatchName } from '../../kinds/kind';
import { shapeOf } from '../../kinds/shape';
import { readLines, readText } from '../read';
import { batchEntries, isBatchLine } from './batch';
import type { Entry, SourceFile } from './entry';
import { requestEntry } from './request-entry';

export { choiceFor, type Entry, type Excerpt, type SourceFile, type SourceRequest } from './entry';

/**
 * What a file holds, read as it is asked for; nothing if it is unrelated. `text` stands in for the disk. While it is
 * iterated it may throw a Refusal, which does not name the file.
 */
export function* entriesOf(file: SourceFile, text?: string): Iterable<Entry> {
  if (/\.jsonl$/i.test(file.path)) {
    const lines = (): Iterable<string> => (text === undefined ? readLines(file.path) : text.split(/(?<=\n)/));
    const [first = ''] = lines();
    if (isBatchName(file.path) || isBatchLine(first)) return yield* batchEntries(file, lines());
    if (!file.kind) return;
  }
  const parsed = new ParsedText(text ?? readText(file.path));
  const kind = file.kind ?? shapeOf(parsed.value);
  if (kind) yield requestEntry(file, kind, parsed);
}
