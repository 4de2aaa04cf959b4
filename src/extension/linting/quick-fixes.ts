import * as vscode from 'vscode';
import { applyFix, fixAll } from '../../index';
import { whyNotRewritable } from '../../kinds/shape';
import type { Cut, Finding } from '../../lint/finding';
import type { Fix } from '../../lint/rule';
import { editTo } from '../documents';
import type { OpenFile, RequestFiles } from '../request-files';
import { allLineFixes, lineFixes } from './batch-fixes';
import type { Diagnostics } from './diagnostics';
import { offerMigration } from './offer-migration';
import { toDiagnostics } from './to-diagnostics';

const FIX_ALL = vscode.CodeActionKind.SourceFixAll.append('llmreq');

// Each offer is worked out on the whole text, and a selection can cover thousands of findings.
const MOST_FINDINGS = 10;

export class QuickFixes implements vscode.CodeActionProvider {
  static readonly metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix, FIX_ALL] };

  constructor(
    private readonly files: RequestFiles,
    private readonly diagnostics: Diagnostics,
  ) {}

  provideCodeActions(
    document: vscode.TextDocument,
    range: vscode.Range,
    { only }: vscode.CodeActionContext,
  ): vscode.CodeAction[] {
    const batch = this.files.batchOf(document);
    if (batch && !batch.config.ignores(batch.path)) {
      if (!only?.intersects(FIX_ALL)) return lineFixes(batch, document, range, MOST_FINDINGS);
      const edit = batch.badConfig ? undefined : allLineFixes(batch, document);
      return edit ? [fixingAll(edit)] : [];
    }
    const file = this.files.of(document);
    if (!file) return [];
    const findings = this.diagnostics.findingsOf(file);
    if (only?.intersects(FIX_ALL)) return findings.some(({ fix }) => fix) ? this.fixAll(file) : [];

    const [from, to] = [document.offsetAt(range.start), document.offsetAt(range.end)];
    return findings
      .filter(({ start, end }) => start <= to && end >= from)
      .slice(0, MOST_FINDINGS)
      .flatMap((finding) => [
        ...[finding.fix ?? [], finding.suggestions].flat().map((fix) => offer(file, finding, fix)),
        ...offerMigration(file.uri, finding, () => toDiagnostics(file.parsed.text, [finding])),
      ]);
  }

  private fixAll(file: OpenFile): vscode.CodeAction[] {
    // Without its config a file may be checked against the wrong provider, and this runs unasked on save.
    if (file.badConfig) return [];
    if (whyNotRewritable(file.path, file.kind, file.parsed.value)) return [];
    const { parsed } = fixAll(file.parsed, this.files.lintOptions(file));
    return [fixingAll(editTo(file.document, parsed.text))];
  }
}

const fixingAll = (edit: vscode.WorkspaceEdit): vscode.CodeAction => ({
  title: 'Apply all safe request fixes',
  kind: FIX_ALL,
  edit,
});

function offer({ document, parsed }: OpenFile, finding: Finding, fix: Fix | Cut): vscode.CodeAction {
  return {
    title: fix.title,
    kind: vscode.CodeActionKind.QuickFix,
    isPreferred: fix === finding.fix,
    diagnostics: toDiagnostics(parsed.text, [finding]),
    edit: editTo(document, applyFix(parsed, fix)),
  };
}
