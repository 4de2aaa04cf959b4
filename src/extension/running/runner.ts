import * as vscode from 'vscode';
import type { PreparedRequest } from '../../run/types';
import { parse } from '../documents';
import type { OpenFile } from '../request-files';
import type { Results } from '../results/results';
import type { Services } from '../services';
import { requireTrust } from '../trust';
import { askForVariants } from './compare';
import { Output } from './output';
import { prepareRun, type Variant } from './prepare-run';
import { Run } from './run';
import type { RunningFiles } from './running-files';
import { ServerFindings } from './server-findings';

/** Run and Compare. Each returns once its requests are on their way. */
export class Runner implements vscode.Disposable {
  private readonly output = new Output();
  private readonly serverFindings = new ServerFindings();

  constructor(
    private readonly services: Services,
    private readonly running: RunningFiles,
    private readonly results: Results,
  ) {}

  async run(uri: vscode.Uri): Promise<void> {
    requireTrust();
    await this.start(await this.services.files.open(uri), [{}]);
  }

  async compare(uri: vscode.Uri, given: unknown): Promise<void> {
    requireTrust();
    const file = await this.services.files.open(uri);
    // A link in a page can call a command with arguments, so they may name only endpoints that the user already has.
    const named =
      Array.isArray(given) &&
      (given as Variant[]).map(({ model, endpoint }) => ({ model, endpoint, source: endpoint && 'Compare' }));
    await this.start(file, named || (await askForVariants(this.services, file)));
  }

  dispose(): void {
    this.output.dispose();
    this.serverFindings.dispose();
  }

  private async start(file: OpenFile, variants: Variant[]): Promise<void> {
    const requests: PreparedRequest[] = [];
    for (const variant of variants) {
      const request = await prepareRun(this.services, file, variant);
      if (!request) return;
      // A question can stay on the screen while the user mends the file, and its answer must not send the old text.
      if (parse(file.document) !== file.parsed) return this.start(await this.services.files.open(file.uri), variants);
      requests.push(request);
    }
    if (requests.length === 0) return;

    const settings = vscode.workspace.getConfiguration('llmreq', file.uri);
    const options = {
      idleTimeoutSeconds: settings.get<number>('idleTimeout'),
      retries: settings.get<number>('retries'),
    };
    const group = { file: file.uri, runs: requests.map((request) => new Run(request, options)) };
    const inPanel = settings.get('results') !== 'output';
    this.running.add(group);
    this.serverFindings.watch(file, group.runs);
    this.results.add(group, { show: inPanel });
    if (!inPanel) this.output.show(group);
  }
}
