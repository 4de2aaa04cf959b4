import * as vscode from 'vscode';
import type { Replacement } from '../../request/edit';
import { Refusal } from '../../request/refusal';
import { nameOf, parse, rangeOf } from '../documents';

/** VS Code keeps a larger document from extensions, so it could be neither linted nor run. */
const MOST_MEGABYTES = 50;

/** Makes replacements as one step that Undo takes back. */
export async function replaceIn(document: vscode.TextDocument, replacements: readonly Replacement[]): Promise<void> {
  const name = nameOf(document.uri);
  const edit = new vscode.WorkspaceEdit();
  let { length } = parse(document).text;
  for (const replacement of replacements) {
    edit.replace(document.uri, rangeOf(document, replacement), replacement.text);
    length += replacement.text.length - (replacement.end - replacement.start);
  }
  if (length > MOST_MEGABYTES * 2 ** 20) {
    throw new Refusal(`${name} would grow beyond ${MOST_MEGABYTES} MB, the most that the editor lets llmreq read.`);
  }
  if (!(await vscode.workspace.applyEdit(edit))) throw new Refusal(`${name} could not be changed.`);
}
