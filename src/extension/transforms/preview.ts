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

/** Shows a report above the changes, and asks whether to make them. Closing the changes is a no. */
export async function confirmInPreview(report: string, changes: Comparison[], question: string): Promise<boolean> {
  const { tabGroups } = vscode.window;
  // An earlier preview must not be applied from behind this one.
  await tabGroups.close(tabs().filter(showsChanges));

  const scheme = `llmreq-preview-${randomUUID()}`;
  const texts: string[] = [];
  const uriOf = ({ name, text }: Side): vscode.Uri =>
    vscode.Uri.from({ scheme, path: name.replace(/^\/*/, '/'), query: String(texts.push(text) - 1) });
  const rows = changes.map(({ before, after }) => {
    const result = uriOf(after);
    return [result, uriOf(before), result];
  });
  const provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: ({ query }) => texts[Number(query)],
  });

  try {
    // As Markdown, its long lines wrap.
    await vscode.window.showTextDocument(uriOf({ name: 'Migration report.md', text: report }), { preview: false });
    await vscode.commands.executeCommand('workbench.action.newGroupBelow');
    await vscode.commands.executeCommand('vscode.changes', TITLE, rows);
    // Otherwise a look at another file would take the tab's place, and so cancel.
    await vscode.commands.executeCommand('workbench.action.keepEditor');
    return await ask(question, `${scheme}.apply`);
  } finally {
    const showsReport = ({ input }: vscode.Tab) => input instanceof vscode.TabInputText && input.uri.scheme === scheme;
    await tabGroups.close(tabs().filter((tab) => showsChanges(tab) || showsReport(tab)));
    provider.dispose();
  }
}

async function ask(question: string, command: string): Promise<boolean> {
  // A notification hides itself after a while, and a review can take longer.
  const button = vscode.window.createStatusBarItem();
  button.text = '$(check) Apply Migration';
  button.command = command;
  button.backgroundColor = new vscode.ThemeColor('statusBarItem.warningBackground');
  button.show();

  const disposables: vscode.Disposable[] = [button];
  const agreed = await new Promise<boolean>((answer) => {
    disposables.push(
      vscode.commands.registerCommand(command, () => answer(true)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => {
        if (closed.some(showsChanges) && !tabs().some(showsChanges)) answer(false);
      }),
    );
    void vscode.window.showInformationMessage(question, 'Apply', 'Cancel').then((choice) => {
      if (choice) answer(choice === 'Apply');
    });
  });
  vscode.Disposable.from(...disposables).dispose();
  return agreed;
}

const tabs = (): vscode.Tab[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

const showsChanges = ({ label }: vscode.Tab): boolean => label.startsWith(TITLE);
