import * as vscode from 'vscode';
import { LiveGroup, errorsOf, isReady, type Plan } from '../../index';
import { modelIdOf } from '../../workspace/request-file';
import { parse } from '../documents';
import { track } from '../moves';
import { plain, showError } from '../plain';
import type { OpenFile } from '../request-files';
import type { Results } from '../results/results';
import type { Services } from '../services';
import { requireTrust } from '../trust';
import { askForVariants } from './compare';
import { Output } from './output';
import { planRuns, type Variant } from './plan-runs';
import type { RunningFiles } from './running-files';
import { ServerFindings } from './server-findings';

/** Run and Compare. Each returns once its requests are on their way. */
export class Runner {
  constructor(
    private readonly services: Services,
    private readonly running: RunningFiles,
    private readonly results: Results,
    private readonly output = new Output(services.context.subscriptions),
    private readonly serverFindings = new ServerFindings(services.context.subscriptions),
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

  private async start(file: OpenFile, variants: Variant[], skipLint = false): Promise<void> {
    const { files } = this.services;
    const plans = await planRuns(this.services, file, variants, skipLint);
    if (plans.length === 0) return;
    // A question can stay on the screen while the user fixes the file, and its answer must not send the old text.
    if (parse(file.document) !== file.parsed) return this.start(await files.open(file.uri), variants);

    const settings = vscode.workspace.getConfiguration('llmreq', file.uri);
    const group = new LiveGroup(plans, {
      proxy: 'editor',
      idleTimeoutSeconds: settings.get('idleTimeout'),
      retries: settings.get('retries'),
    });
    const inPanel = settings.get('results') !== 'output';
    this.running.add(file.uri, group);
    // What another model or server refuses says nothing of the file.
    const ownUrl = files.knownEndpointOf(file)?.baseUrl;
    const own = plans.findIndex((plan) => isReady(plan) && plan.file === file && plan.endpoint?.baseUrl === ownUrl);
    if (own >= 0) void this.serverFindings.watch(file, group.results[own]!);
    this.results.add(track(file.uri), group, { show: inPanel });
    if (!inPanel) this.output.show(file.uri, group, plans);

    const held = plans.filter((plan) => errorsOf(plan).length > 0);
    if (held.length > 0) this.offerToRunAll(file, variants, held).catch(showError);
  }

  /** Lint can be wrong, so there is a way to send what it held back. */
  private async offerToRunAll({ uri, parsed }: OpenFile, variants: Variant[], held: Plan[]): Promise<void> {
    const models = [...new Set(held.map(({ file }) => modelIdOf(file) ?? 'the default model'))].join(', ');
    const message = plain(`Not sent to ${models}, because of lint errors.`);
    if (!(await vscode.window.showWarningMessage(message, 'Run All Anyway'))) return;
    const file = await this.services.files.open(uri);
    // The user has not seen the errors of a later text.
    await this.start(file, variants, file.parsed === parsed);
  }
}
