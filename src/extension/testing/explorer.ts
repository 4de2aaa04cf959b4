import * as vscode from 'vscode';
import { Refusal } from '../../index';
import { runCases } from '../../run/suite';
import type { RunGroup } from '../../run/run';
import { nameOf } from '../documents';
import { showError } from '../plain';
import type { Services } from '../services';
import { requireTrust } from '../trust';
import { prepareToSend } from './prepare';
import { Report, type Answers } from './report';
import { TestTree } from './tree';

interface Hooks {
  /** Brings a file up to date with its Edit as Text tabs. */
  saveText: (file: vscode.Uri) => Promise<unknown>;
  show: (file: vscode.Uri, group: RunGroup) => void;
}

/** Request files in the Test Explorer. None is looked for until the editor asks. */
export class TestExplorer {
  private readonly controller = vscode.tests.createTestController('llmreq', 'LLM Requests');
  private readonly tree: TestTree;
  private readonly answers = new WeakMap<vscode.TestItem, Answers>();

  constructor(
    private readonly services: Services,
    private readonly hooks: Hooks,
  ) {
    const { controller } = this;
    this.tree = new TestTree(controller, services);
    controller.resolveHandler = controller.refreshHandler = () => this.tree.refresh();
    controller.createRunProfile(
      'Send',
      vscode.TestRunProfileKind.Run,
      (request) => this.run(request).catch(showError),
      true,
    );
    services.context.subscriptions.push(controller);
  }

  /** A test's menu passes the test, and a failure's button passes both. */
  showAnswer(target: unknown): void {
    const given = target as vscode.TestItem | { test?: vscode.TestItem; message: vscode.TestMessage } | undefined;
    const { test, message } = given && 'message' in given ? given : { test: given, message: undefined };
    if (!test?.uri) throw new Refusal('Choose a request in the Test Explorer first.');
    const answers = this.answers.get(test);
    const group = message ? answers?.byFailure.get(message.message) : answers?.main;
    if (!group) throw new Refusal(`This window has no such answer for ${nameOf(test.uri)}. Run the test again.`);
    this.hooks.show(test.uri, group);
  }

  private async run(request: vscode.TestRunRequest): Promise<void> {
    requireTrust();
    const { files, keys } = this.services;
    files.forgetConfigs();
    const tests = this.tree.testsIn(request);
    const run = this.controller.createTestRun(request);
    const stopper = new AbortController();
    const { signal } = stopper;
    run.token.onCancellationRequested(() => stopper.abort());
    try {
      for (const test of tests) run.enqueued(test);
      for (const { uri } of tests) await this.hooks.saveText(uri!);
      const prepared = await prepareToSend(this.services, tests, signal);
      if (!prepared) return tests.forEach((test) => run.skipped(test));

      const report = new Report(run, files, this.answers, prepared.reworded);
      const settings = vscode.workspace.getConfiguration('llmreq', tests[0]?.uri);
      await runCases(report.casesOf(tests), {
        proxy: 'editor',
        idleTimeoutSeconds: settings.get('idleTimeout'),
        retries: settings.get('retries'),
        storedKey: keys.get,
        signal,
        onStart: ({ test }) => run.started(test),
        listenTo: (testCase) => report.listenTo(testCase),
        onFinish: (tested) => report.add(tested),
      });
      report.end();
    } finally {
      run.end();
    }
  }
}
