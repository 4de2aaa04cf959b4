import * as vscode from 'vscode';
import { currentDate } from '../../lint/lint';
import { isRetired } from '../../providers/models';
import { toPointer } from '../../json/value';
import { layoutOf, render } from '../../json/layout';
import { summaryOf } from '../../language/model-facts';
import { referencesAt } from '../../language/references';
import { slotAt, type Slot } from '../../language/slot';
import { rangeOf } from '../documents';
import type { OpenFile } from '../request-files';
import { describeModel } from './hover';
import type { ModelLists } from './model-lists';

type Item = vscode.CompletionItem & { label: vscode.CompletionItemLabel };

const LONGEST_DETAIL = 60;

/** Completes what no schema can know: models, and the names and ids that the file itself declares. */
export async function completionsAt(lists: ModelLists, file: OpenFile | undefined, position: vscode.Position) {
  const slot = file && slotAt(file.parsed.text, file.document.offsetAt(position));
  if (!slot) return undefined;
  const range = rangeOf(file.document, slot);
  const quote = file.document.getText(range.with({ end: position })).startsWith('"') ? '"' : '';
  const items = toPointer(slot.path) === '/model' ? await models(lists, file) : references(file, slot);
  return items.map((item, index) => ({
    ...item,
    range,
    filterText: quote + item.label.label,
    sortText: String(index).padStart(5, '0'),
  }));
}

async function models(lists: ModelLists, file: OpenFile): Promise<Item[]> {
  const today = currentDate();
  return (await lists.offersFor(file, today)).map(({ id, model, listedBy }) => ({
    label: { label: id, description: (model && summaryOf(model, today)) || listedBy },
    kind: vscode.CompletionItemKind.Value,
    insertText: JSON.stringify(id),
    detail: listedBy && `Listed by ${listedBy}`,
    documentation: model && describeModel(model, today),
    tags: model && isRetired(model, today) ? [vscode.CompletionItemTag.Deprecated] : [],
  }));
}

function references({ kind, parsed }: OpenFile, { body, path }: Slot): Item[] {
  const layout = layoutOf(parsed.text);
  return referencesAt(kind, body, path).map(({ name, value, detail }) => ({
    label: { label: name, description: detail.slice(0, LONGEST_DETAIL) },
    kind: vscode.CompletionItemKind.Reference,
    insertText: render(value, layout),
  }));
}
