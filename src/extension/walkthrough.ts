import * as vscode from 'vscode';

/** The argument with which the walkthrough's buttons call a command. */
export const FROM_WALKTHROUGH = 'walkthrough';

const REFOCUS_MS = 300;

/** The walkthrough takes the focus 250 ms after a click on a step, even from a list that its button has opened since. */
export function keepFocusInList(): void {
  setTimeout(() => void vscode.commands.executeCommand('workbench.action.focusQuickOpen'), REFOCUS_MS);
}
