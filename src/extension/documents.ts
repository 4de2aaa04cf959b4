import * as vscode from 'vscode';
import { applyEdits, replacementBetween, type Edit } from '../request/edit';
import type { Span } from '../request/lines';
import { ParsedText } from '../request/parse';
import { Refusal } from '../request/refusal';

const parses = new WeakMap<vscode.TextDocument, { version: number; parsed: ParsedText }>();

/** Each version of a document is parsed once, however many features look at it. */
export function parse(document: vscode.TextDocument): ParsedText {
  const { version } = document;
  const known = parses.get(document);
  if (known?.version === version) return known.parsed;
  const parsed = new ParsedText(document.getText());
  parses.set(document, { version, parsed });
  return parsed;
}

export function rangeOf(document: vscode.TextDocument, { start, end }: Span): vscode.Range {
  return new vscode.Range(document.positionAt(start), document.positionAt(end));
}

/** The smallest edit that gives a document this text. */
export function editTo(document: vscode.TextDocument, text: string): vscode.WorkspaceEdit {
  const replacement = replacementBetween(parse(document).text, text);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, replacement), replacement.text);
  return edit;
}

/** Applies edits as one step that Undo takes back. */
export async function editDocument(document: vscode.TextDocument, edits: readonly Edit[]): Promise<void> {
  const applied = await vscode.workspace.applyEdit(editTo(document, applyEdits(parse(document), edits)));
  if (!applied) throw new Refusal(`${nameOf(document.uri)} could not be changed.`);
}

export function nameOf({ path }: vscode.Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function hasTab(uri: vscode.Uri): boolean {
  return vscode.window.tabGroups.all.some(({ tabs }) => tabs.some((tab) => isTabOf(tab, uri)));
}

export function isTabOf({ input }: vscode.Tab, uri: vscode.Uri): boolean {
  const shown = input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
  return (input instanceof vscode.TabInputText ? input.uri : shown)?.toString() === uri.toString();
}
