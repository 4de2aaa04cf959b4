import type * as vscode from 'vscode';
import type { Provider } from '../../providers/providers';
import type { RunGroup } from '../running/run';

export class Results implements vscode.Disposable {
  constructor(_context: vscode.ExtensionContext, _providerOf: (document: vscode.TextDocument) => Provider) {}
  add(_group: RunGroup, _options: { show: boolean }): void {}
  continue(_file: vscode.Uri): void {}
  showResult(_file: vscode.Uri): void {}
  showHistory(_file: vscode.Uri): void {}
  diffRuns(_file: vscode.Uri): void {}
  clearHistory(_file?: vscode.Uri): void {}
  dispose(): void {}
}
