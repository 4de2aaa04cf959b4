import * as vscode from 'vscode';
import { printable } from '../../text/printable';
import { plainText, Transcript } from '../../run/transcript';
import type { Run, RunGroup } from './run';

/** Runs as plain text, in one Output channel for each file, so that two files never mix. */
export class Output implements vscode.Disposable {
  private readonly channels = new Map<string, { channel: vscode.OutputChannel; written: Promise<void> }>();

  show({ file, runs }: RunGroup): void {
    const entry = this.channels.get(file.toString()) ?? {
      channel: vscode.window.createOutputChannel(`LLM Request: ${vscode.workspace.asRelativePath(file)}`),
      written: Promise.resolve(),
    };
    this.channels.set(file.toString(), entry);
    entry.channel.show(true);
    // Runs that are under way together are written one after another.
    for (const run of runs) entry.written = entry.written.then(() => write(run, entry.channel));
  }

  dispose(): void {
    for (const { channel } of this.channels.values()) channel.dispose();
  }
}

async function write(run: Run, channel: vscode.OutputChannel): Promise<void> {
  const { model, url } = run.request;
  const transcript = new Transcript(run.choices);
  channel.appendLine(printable(`▶ ${model ?? 'Request'} at ${url || run.place}`));
  channel.append(plainText(transcript.add(run.updates)));
  const listener = run.onUpdates((updates) => channel.append(plainText(transcript.add(updates))));
  channel.appendLine(plainText(transcript.end(await run.finished)));
  listener.dispose();
}
