// Stands in for @vscode/l10n in the bundled JSON service, whose own messages are never shown.
export const t = (message) => message;
