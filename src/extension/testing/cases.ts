import type * as vscode from 'vscode';
import { casesOf, unreadableCase, type TestCase } from '../../run/suite';
import { unlessRefused } from '../../text/refusal';
import { mayBeExpectation } from '../../workspace/expectation-names';
import { Expectations } from '../../workspace/expectations';
import { documentAt } from '../documents';
import type { EditorSource, RequestFiles } from '../request-files';

/** A request file or a Batch file. What only "discover" finds is no test. */
export function testedSource(files: RequestFiles, uri: vscode.Uri): EditorSource | undefined {
  const source = files.sourceAt(uri);
  return source?.isDiscovered ? undefined : source;
}

/** An expectation file that no request uses is a test that fails, or nobody would notice that it checks nothing. */
export function unusedExpectation(
  files: RequestFiles,
  uri: vscode.Uri,
  pairs = new Expectations(),
): TestCase | undefined {
  const file = { path: uri.fsPath, config: files.configOf(uri).config };
  if (!mayBeExpectation(file.path) || file.config.ignores(file.path)) return undefined;
  const unused = unlessRefused(() => (pairs.requestsOf(file).length === 0 ? pairs.read(file) : undefined));
  if (!unused?.findings.some(({ severity }) => severity === 'error')) return undefined;
  const excerpt = { text: unused.parsed.text, line: 1 };
  return { file: file.path, entry: { format: 'request', excerpt, findings: unused.findings } };
}

/** A test's cases as the user sees them, unsaved changes included, each bound for the endpoint chosen for the file. */
export function* casesAt(files: RequestFiles, test: vscode.TestItem): Iterable<TestCase> {
  const uri = test.uri!;
  const source = testedSource(files, uri);
  const fault = typeof test.error === 'string' ? test.error : files.configOf(uri).badConfig?.message;
  if (fault || !source) {
    const failing = fault ? unreadableCase(uri.fsPath, fault) : unusedExpectation(files, uri);
    if (failing) yield failing;
    return;
  }

  const document = documentAt(uri.toString());
  for (const { file, entry } of casesOf(source, { text: document?.isDirty ? document.getText() : undefined })) {
    yield { file, entry: { ...entry, request: entry.request && { ...entry.request, choice: files.choices.get(uri) } } };
  }
}
