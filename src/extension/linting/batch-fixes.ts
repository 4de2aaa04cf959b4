import * as vscode from 'vscode';
import { applyFix, entriesOf, type Entry } from '../../index';
import { replacementBetween } from '../../json/edit';
import type { Finding } from '../../lint/finding';
import { currentDate } from '../../lint/lint';
import type { SourceFile } from '../../workspace/sources';
import { checkRequest, fixAround, fixEntry } from '../../workspace/sources/check';
import { entryAt } from '../batch-lines';
import { rangeOf } from '../documents';
import { offerMigration } from './offer-migration';
import { toDiagnostics } from './to-diagnostics';

const optionsFor = ({ choice = {} }: SourceFile) => ({ choice, date: currentDate() });

/** The quick fixes for a range, in the line of a Batch file on which it starts. */
export function lineFixes(
  file: SourceFile,
  document: vscode.TextDocument,
  range: vscode.Range,
  most: number,
): vscode.CodeAction[] {
  const entry = entryAt(file, document, range.start.line);
  if (!entry) return [];
  const { request, excerpt } = entry;
  const [from, to] = [range.start.character, range.isSingleLine ? range.end.character : Infinity];
  const rewriting = request?.rewriting();
  const inBody =
    request && rewriting && 'withBody' in rewriting
      ? checkRequest(request, optionsFor(file)).findings.map((finding) => ({
          finding: { ...finding, ...request.locate(finding) },
          apply: (fix: NonNullable<Finding['fix']>) => rewriting.withBody(applyFix(request.parsed, fix), request.kind),
        }))
      : [];
  const around = entry.findings.map((finding) => ({
    finding,
    apply: (fix: NonNullable<Finding['fix']>) => fixAround(excerpt.text, fix),
  }));

  return [...around, ...inBody]
    .filter(({ finding }) => finding.start <= to && finding.end >= from)
    .slice(0, most)
    .flatMap(({ finding, apply }) => [
      ...[finding.fix ?? [], finding.suggestions].flat().map((fix) => ({
        title: fix.title,
        kind: vscode.CodeActionKind.QuickFix,
        isPreferred: fix === finding.fix,
        diagnostics: toDiagnostics(excerpt.text, [finding], excerpt.line),
        edit: replaceLine(new vscode.WorkspaceEdit(), document, entry, apply(fix)),
      })),
      ...offerMigration(document.uri, finding, () => toDiagnostics(excerpt.text, [finding], excerpt.line)),
    ]);
}

/** Every fix that keeps the meaning, in all lines. Undefined if there is none. */
export function allLineFixes(file: SourceFile, document: vscode.TextDocument): vscode.WorkspaceEdit | undefined {
  const edit = new vscode.WorkspaceEdit();
  const options = optionsFor(file);
  for (const entry of entriesOf(file, document.getText())) {
    const text = fixEntry(entry, options);
    if (text !== entry.excerpt.text) replaceLine(edit, document, entry, text);
  }
  return edit.size > 0 ? edit : undefined;
}

function replaceLine(
  edit: vscode.WorkspaceEdit,
  document: vscode.TextDocument,
  { excerpt }: Entry,
  changed: string,
): vscode.WorkspaceEdit {
  const offset = document.offsetAt(new vscode.Position(excerpt.line - 1, 0));
  const { start, end, text } = replacementBetween(excerpt.text, changed);
  edit.replace(document.uri, rangeOf(document, { start: offset + start, end: offset + end }), text);
  return edit;
}
