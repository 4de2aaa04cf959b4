import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

const TITLE = 'Migration preview';

interface Side {
  name: string;
  text: string;
}

export interface Comparison {
  before: Side;
  after: Side;
}

/** Shows a report above the changes, and asks whether to make them. Closing the preview is a no. */
export async function confirmInPreview(report: string, changes: Comparison[], question: string): Promise<boolean> {
  const scheme = `llmreq-preview-${randomUUID()}`;
  const texts: string[] = [];
  const side = ({ name, text }: Side): vscode.Uri =>
    vscode.Uri.from({ scheme, path: name.replace(/^\/*/, '/'), query: String(texts.push(text) - 1) });
  const reportUri = side({ name: 'Report', text: report });
  const rows = changes.map(({ before, after }) => {
    const result = side(after);
    return [result, side(before), result];
  });

  const { tabGroups } = vscode.window;
  const disposables = [
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      provideTextDocumentContent: ({ query }) => texts[Number(query)],
    }),
  ];
  try {
    await vscode.commands.executeCommand('vscode.changes', TITLE, [[reportUri, undefined, reportUri], ...rows]);
    const tabs = (): vscode.Tab[] =>
      tabGroups.all.flatMap((group) => group.tabs).filter(({ label }) => label.startsWith(TITLE));

    const agreed = await new Promise<boolean>((answer) => {
      // A notification hides itself after a while, and a review can take longer.
      const button = vscode.window.createStatusBarItem();
      button.text = '$(check) Apply Migration';
      button.command = `${scheme}.apply`;
      button.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
      button.show();
      disposables.push(
        button,
        vscode.commands.registerCommand(button.command, () => answer(true)),
        tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && tabs().length === 0 && answer(false)),
      );
      void vscode.window.showInformationMessage(question, 'Apply', 'Cancel').then((choice) => {
        if (choice) answer(choice === 'Apply');
      });
    });
    await tabGroups.close(tabs());
    return agreed;
  } finally {
    vscode.Disposable.from(...disposables).dispose();
  }
}
