import * as vscode from 'vscode';
import { IGNORED, MODEL_DATA, statusOf } from '../../language/status';
import { CONFIG_NAME } from '../../workspace/config';
import { plain } from '../plain';
import type { OpenFile, RequestFiles } from '../request-files';

const TYPING_PAUSE_MS = 300;

/** Says, behind the braces in the status bar, which rules the active request was checked with. */
export function showLintStatus(files: RequestFiles, selector: vscode.DocumentSelector): vscode.Disposable {
  const rules = vscode.languages.createLanguageStatusItem('llmreq.rules', []);
  const data = vscode.languages.createLanguageStatusItem('llmreq.modelData', []);
  rules.name = 'LLM Request Rules';
  Object.assign(data, { name: 'LLM Request Model Data', ...MODEL_DATA });

  const update = (): void => {
    const document = vscode.window.activeTextEditor?.document;
    const file = document && files.of(document);
    rules.selector = data.selector = file ? selector : [];
    if (!file) return;
    const status = file.config.ignores(file.path) ? IGNORED : statusOf(file.parsed, files.lintOptions(file));
    const { Warning, Information } = vscode.LanguageStatusSeverity;
    rules.text = plain(status.text);
    rules.detail = status.detail;
    rules.severity = status.needsDeclaring ? Warning : Information;
    rules.command = status.needsDeclaring ? configCommand(file) : undefined;
  };
  update();

  let timer: NodeJS.Timeout | undefined;
  return vscode.Disposable.from(
    rules,
    data,
    files.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document !== vscode.window.activeTextEditor?.document) return;
      clearTimeout(timer);
      timer = setTimeout(update, TYPING_PAUSE_MS);
    }),
    { dispose: () => clearTimeout(timer) },
  );
}

function configCommand({ uri, config, badConfig }: OpenFile): vscode.Command | undefined {
  if (uri.scheme !== 'file') return undefined;
  const verb = config.folder || badConfig ? 'Open' : 'Create';
  return { title: `${verb} ${CONFIG_NAME}`, command: 'llmreq.openConfig', arguments: [uri] };
}
