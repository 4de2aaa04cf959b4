import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Action, Ending, ToHost, ToPage } from '../../webview/protocol';
import { nameOf } from '../documents';
import { endingOf, viewOf } from './scene';
import type { Showing } from './showing';
import { excerptOf } from './sources';
import { mergeUpdates, type Trace } from './trace';

const BATCH_MS = 50;

/** One file's webview. A hidden webview loses its page, so each new page is sent the whole scene. */
export class Panel implements vscode.Disposable {
  readonly view: vscode.WebviewPanel;
  private readonly endings = new WeakMap<Trace, Promise<Ending>>();
  /** The subscriptions that feed the page. Absent until the first page is ready. */
  private feed: vscode.Disposable[] | undefined;

  constructor(
    root: vscode.Uri,
    viewColumn: vscode.ViewColumn,
    private current: Showing,
    private readonly onAction: (action: Action, showing: Showing) => void,
  ) {
    const [scripts, media] = [vscode.Uri.joinPath(root, 'dist'), vscode.Uri.joinPath(root, 'media')];
    const title = titleOf(current);
    const options = {
      enableScripts: true,
      enableForms: false,
      enableFindWidget: true,
      localResourceRoots: [scripts, media],
    };
    this.view = vscode.window.createWebviewPanel('llmreq.result', title, { viewColumn, preserveFocus: true }, options);
    this.view.iconPath = vscode.Uri.joinPath(media, 'icon.png');
    const { webview } = this.view;
    webview.onDidReceiveMessage((message: ToHost) => this.receive(message));
    this.view.onDidDispose(() => this.endFeed());
    webview.html = pageHtml(
      webview.cspSource,
      webview.asWebviewUri(vscode.Uri.joinPath(scripts, 'webview.js')),
      webview.asWebviewUri(vscode.Uri.joinPath(media, 'panel.css')),
    );
  }

  get showing(): Showing {
    return this.current;
  }

  show(showing: Showing): void {
    this.current = showing;
    if (this.feed) void this.startFeed();
  }

  retitle(): void {
    this.view.title = titleOf(this.current);
  }

  dispose(): void {
    this.view.dispose();
  }

  private receive(message: ToHost): void {
    if (message.type === 'ready') return void this.startFeed();
    if (message.scene !== this.current.id) return;
    if (message.type !== 'read') return this.onAction(message, this.current);
    const { run, source } = message;
    this.post({ type: 'excerpt', run, source, excerpt: excerptOf(this.current.traces[run]!, source) });
  }

  private async startFeed(): Promise<void> {
    this.endFeed();
    const feed: vscode.Disposable[] = (this.feed = []);
    const { id, startedAt, traces, live } = this.current;
    const endings = await Promise.all(traces.map(async (trace) => trace.result && this.endingOf(trace)));
    if (this.feed !== feed) return;

    const runs = traces.map((trace, index) => ({ ...viewOf(trace), ending: endings[index] }));
    this.post({ type: 'scene', scene: { id, pastAt: live ? undefined : startedAt, runs } });
    live?.forEach((source, run) => {
      if (endings[run]) return;
      let sent = source.updates.length;
      let timer: NodeJS.Timeout | undefined;
      const flush = () => {
        timer = undefined;
        if (this.feed !== feed || sent === source.updates.length) return;
        this.post({ type: 'updates', run, updates: mergeUpdates(source.updates.slice(sent)) });
        sent = source.updates.length;
      };
      feed.push(source.onUpdates(() => (timer ??= setTimeout(flush, BATCH_MS))));
      void source.finished.then(async () => {
        const ending = await this.endingOf(traces[run]!);
        flush();
        if (this.feed === feed) this.post({ type: 'end', run, ending });
      });
    });
  }

  private endFeed(): void {
    this.feed?.forEach((subscription) => void subscription.dispose());
    this.feed = undefined;
  }

  private endingOf(trace: Trace): Promise<Ending> {
    if (!this.endings.has(trace)) this.endings.set(trace, endingOf(trace));
    return this.endings.get(trace)!;
  }

  private post(message: ToPage): void {
    void this.view.webview.postMessage(message);
  }
}

const titleOf = ({ file }: Showing): string => `Result: ${nameOf(file)}`;

function pageHtml(source: string, script: vscode.Uri, style: vscode.Uri): string {
  const nonce = randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${source}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${style.toString()}">
    <title>Result</title>
  </head>
  <body><script nonce="${nonce}" src="${script.toString()}"></script></body>
</html>`;
}
