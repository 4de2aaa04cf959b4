import * as vscode from 'vscode';
import { currentDate } from '../../lint/lint';
import { isRetired } from '../../providers/models';
import { toPointer, type JsonObject } from '../../json/value';
import { layoutOf, render } from '../../json/layout';
import { summaryOf } from '../../language/model-facts';
import { modelOffers } from '../../language/model-offers';
import { referencesAt } from '../../language/references';
import { slotAt, type Slot } from '../../language/slot';
import { rangeOf } from '../documents';
import type { OpenFile, RequestFiles } from '../request-files';
import { describeModel } from './hover';
import type { ModelLists } from './model-lists';

type Item = vscode.CompletionItem & { label: vscode.CompletionItemLabel };

const LONGEST_DETAIL = 60;

/** Completes what no schema can know: models, and the names and ids that the file itself declares. */
export class Completions implements vscode.CompletionItemProvider {
  constructor(
    private readonly files: RequestFiles,
    private readonly lists: ModelLists,
  ) {}

  async provideCompletionItems(document: vscode.TextDocument, position: vscode.Position): Promise<Item[] | undefined> {
    const file = this.files.of(document);
    const slot = file && slotAt(file.parsed.text, document.offsetAt(position));
    if (!file || !slot) return undefined;
    const range = rangeOf(document, slot);
    const quote = document.getText(range.with({ end: position })).startsWith('"') ? '"' : '';
    const items = toPointer(slot.path) === '/model' ? await this.models(file, slot) : this.references(file, slot);
    return items.map((item, index) => ({
      ...item,
      range,
      filterText: quote + item.label.label,
      sortText: String(index).padStart(5, '0'),
    }));
  }

  private async models(file: OpenFile, { parsed }: Slot): Promise<Item[]> {
    await this.lists.refreshLocal([file, { ...file, parsed }]);
    const today = currentDate();
    const offers = modelOffers(file, {
      choice: this.files.choiceFor(file.uri),
      variables: this.files.variablesOf(file),
      listed: this.lists.byBaseUrl,
      today,
    });
    return offers.map(({ id, model, listedBy }) => ({
      label: { label: id, description: (model && summaryOf(model, today)) || listedBy },
      kind: vscode.CompletionItemKind.Value,
      insertText: JSON.stringify(id),
      detail: listedBy && `Listed by ${listedBy}`,
      documentation: model && describeModel(model, today),
      tags: model && isRetired(model, today) ? [vscode.CompletionItemTag.Deprecated] : [],
    }));
  }

  private references(file: OpenFile, { parsed, path }: Slot): Item[] {
    const layout = layoutOf(file.parsed.text);
    return referencesAt(file.kind, parsed.value as JsonObject, path).map(({ name, value, detail }) => ({
      label: { label: name, description: detail.slice(0, LONGEST_DETAIL) },
      kind: vscode.CompletionItemKind.Reference,
      insertText: render(value, layout),
    }));
  }
}
