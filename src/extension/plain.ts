import * as vscode from 'vscode';

/**
 * Text that the workbench shows as it is. Notifications make `[words](command:…)` a link that runs a command, and
 * labels make `$(name)` an icon; a zero-width space breaks up both.
 */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, '$1\u200B(');
}

export const showError = ({ message }: Error): void => void vscode.window.showErrorMessage(plain(message));
