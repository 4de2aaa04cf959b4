import * as vscode from 'vscode';
import type { Action } from '../../webview/protocol';
import type { Services } from '../services';
import { Panel } from './panel';
import type { Showing } from './showing';

/** The open panels, one for each file, and where on the screen they go. */
export class Panels implements vscode.Disposable {
  private readonly open = new Set<Panel>();

  constructor(
    private readonly services: Services,
    private readonly onAction: (action: Action, showing: Showing) => void,
  ) {
    services.files.companions.add(() => this.all.find(({ view }) => view.active)?.showing.file);
  }

  get all(): Panel[] {
    return [...this.open];
  }

  of(file: vscode.Uri): Panel | undefined {
    return this.all.find(({ showing }) => showing.file.toString() === file.toString());
  }

  reveal(showing: Showing): void {
    const known = this.of(showing.file);
    if (known) {
      known.show(showing);
      if (!known.view.visible) known.view.reveal(columnFor(showing.file, [known]), true);
      return;
    }
    const { context, files } = this.services;
    const panel = new Panel(context.extensionUri, columnFor(showing.file, this.all), showing, this.onAction);
    this.open.add(panel);
    panel.view.onDidChangeViewState(() => files.companions.changed.fire());
    panel.view.onDidDispose(() => {
      this.open.delete(panel);
      files.companions.changed.fire();
    });
  }

  dispose(): void {
    for (const panel of this.all) panel.dispose();
  }
}

/** Where these panels are, unless that would cover the file or the text being typed. Then to the right of both. */
function columnFor(file: vscode.Uri, panels: Panel[]): vscode.ViewColumn {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const taken = visibleTextEditors
    .filter((editor) => editor === activeTextEditor || editor.document.uri.toString() === file.toString())
    .flatMap(({ viewColumn }) => viewColumn ?? []);
  const free = panels.map(({ view }) => view.viewColumn).find((column) => column && !taken.includes(column));
  return free ?? (taken.length > 0 ? Math.max(...taken) + 1 : vscode.ViewColumn.Beside);
}
