import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

/** The milliseconds that loading and activating the extension take, unless the editor has woken it already. */
export async function timeActivation() {
  const extension = vscode.extensions.getExtension('llmreq.llmreq')!;
  // The other extensions start in the same thread, and their time would be counted.
  if (!extension.isActive) await sleep(4000);
  if (extension.isActive) return undefined;
  const started = performance.now();
  await extension.activate();
  return performance.now() - started;
}
