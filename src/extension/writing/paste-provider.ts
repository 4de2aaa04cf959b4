import * as vscode from 'vscode';
import { tryParse } from '../../json/parse';
import { asObject } from '../../json/value';
import { escapedPaste } from '../../language/escaped-paste';
import type { RequestFiles } from '../request-files';

interface PasteKind {
  append(...parts: string[]): PasteKind;
}

interface PasteEdit {
  yieldTo?: PasteKind[];
}

/** What we use of the paste API, which came with VS Code 1.97 and so is not in the types of 1.96. */
interface PasteApi {
  DocumentDropOrPasteEditKind: { Text: PasteKind };
  DocumentPasteEdit: new (text: string, title: string, kind: PasteKind) => PasteEdit;
  languages: {
    registerDocumentPasteEditProvider(
      selector: vscode.DocumentSelector,
      provider: object,
      metadata: { providedPasteEditKinds: PasteKind[]; pasteMimeTypes: string[] },
    ): vscode.Disposable;
  };
}

/** Makes an ordinary paste into a string escape the text that would break the file. */
export function escapePastes(files: RequestFiles, selector: vscode.DocumentSelector): vscode.Disposable {
  // By version, since 1.96 has these names too, as a proposal that an extension may not use.
  if (vscode.version.startsWith('1.96.')) return vscode.Disposable.from();
  const { DocumentDropOrPasteEditKind, DocumentPasteEdit, languages } = vscode as unknown as PasteApi;
  const plainText = DocumentDropOrPasteEditKind.Text;
  const kind = plainText.append('llmreq', 'escaped');

  async function provideDocumentPasteEdits(
    document: vscode.TextDocument,
    [range, ...others]: vscode.Range[],
    clipboard: vscode.DataTransfer,
  ): Promise<PasteEdit[]> {
    const file = files.of(document);
    // With several cursors, the editor may give each a line of its own.
    if (!file || !range || others.length > 0) return [];
    const pasted = (await clipboard.get('text/plain')?.asString()) ?? '';
    const selection = { start: document.offsetAt(range.start), end: document.offsetAt(range.end) };
    const escaped = escapedPaste(file.parsed, selection, pasted);
    if (!escaped || (range.isEmpty && (await isWholeLine(clipboard)))) return [];
    const edit = new DocumentPasteEdit(escaped.text, 'Insert Escaped Text', kind);
    if (!escaped.isNeeded) edit.yieldTo = [plainText.append('plain')];
    return [edit];
  }

  const metadata = { providedPasteEditKinds: [kind], pasteMimeTypes: ['text/plain'] };
  return languages.registerDocumentPasteEditProvider(selector, { provideDocumentPasteEdits }, metadata);
}

/** A line that was copied with nothing selected is pasted above the cursor's line, and not into the string. */
async function isWholeLine(clipboard: vscode.DataTransfer): Promise<boolean> {
  const origin = await clipboard.get('vscode-editor-data')?.asString();
  return asObject(tryParse(origin ?? ''))?.isFromEmptySelection === true;
}
