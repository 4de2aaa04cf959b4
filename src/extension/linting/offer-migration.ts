import * as vscode from 'vscode';
import { APIS } from '../../kinds';
import type { Finding } from '../../lint/finding';
import { isLineFile } from '../../workspace/sources';

/** Migrate may rename the file or lose a field, so this goes through its preview and can be undone as it can. */
export function offerMigration(
  uri: vscode.Uri,
  { migration }: Finding,
  diagnostics: () => vscode.Diagnostic[],
): vscode.CodeAction[] {
  if (!migration) return [];
  const { to, model } = migration;
  const subject = isLineFile(uri.path) ? 'each line ' : '';
  const title = `Convert ${subject}to a ${APIS[to].name} request${model ? ` for ${model}` : ''}…`;
  const command = { title, command: 'llmreq.migrateTo', arguments: [uri, { to, model }] };
  return [{ title, kind: vscode.CodeActionKind.QuickFix, diagnostics: diagnostics(), command }];
}
