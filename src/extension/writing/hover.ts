import * as vscode from 'vscode';
import type { Model } from '../../providers/models';
import { currentDate } from '../../lint/lint';
import { profileWith } from '../../workspace/lint-options';
import { factsOf } from '../../language/model-facts';
import { previewOf } from '../../language/preview';
import { stringAt } from '../../language/strings';
import type { RequestFiles } from '../request-files';
import { pictureHover } from './picture-hover';

/** What is known of the model, or a long string unescaped. Keys are left to their schema's description. */
export function hoverAt(
  files: RequestFiles,
  document: vscode.TextDocument,
  position: vscode.Position,
): vscode.Hover | undefined {
  const file = files.of(document);
  const offset = document.offsetAt(position);
  const node = file && stringAt(file.parsed, offset);
  if (!file || !node || offset < node.offset) return undefined;
  const value = node.value as string;

  if (node === file.parsed.nodeAt(['model'])) {
    const { model } = profileWith(file, value, files.choiceFor(file.uri));
    return model && new vscode.Hover(describeModel(model, currentDate()));
  }
  const picture = pictureHover(value);
  if (picture) return picture;
  const preview = previewOf(value);
  return preview === undefined ? undefined : new vscode.Hover(new vscode.MarkdownString(preview));
}

/** The facts may come from a cloned llmreq.json, so they go in as text. */
export function describeModel(model: Model, today: string): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString();
  for (const fact of factsOf(model, today)) markdown.appendText(fact).appendMarkdown('  \n');
  return markdown;
}
