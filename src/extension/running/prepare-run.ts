import * as vscode from 'vscode';
import type { Finding } from '../../lint/finding';
import { lint, lintOptionsFor } from '../../lint/lint';
import type { Endpoint } from '../../providers/destination';
import { NoEndpoint, type EndpointChoice } from '../../providers/endpoint';
import { missingKey } from '../../providers/keys';
import { findModel } from '../../providers/models';
import { modelIdOf } from '../../providers/request-file';
import { applyEdits, set } from '../../request/edit';
import { ParsedText } from '../../request/parse';
import { prepareRequest } from '../../run/prepare';
import type { PreparedRequest } from '../../run/types';
import { rangeOf } from '../documents';
import { selectEndpoint } from '../endpoints/select-endpoint';
import { plain } from '../plain';
import type { OpenFile } from '../request-files';
import type { Services } from '../services';

/** How one run differs from the file. With a `source`, it sets aside what Select Endpoint chose. */
export interface Variant extends EndpointChoice {
  model?: string;
}

/** The request to send, after any question that it raises: where to, despite which errors, with what key. */
export async function prepareRun(
  services: Services,
  original: OpenFile,
  { model, ...choice }: Variant,
): Promise<PreparedRequest | undefined> {
  const { files, keys } = services;
  const file =
    model === undefined
      ? original
      : { ...original, parsed: new ParsedText(applyEdits(original.parsed, [set(['model'], model)])) };
  const endpoint = choice.source ? files.endpointOf(file, choice) : await endpointOf(services, file);
  if (!endpoint) return undefined;

  const findings = lint(file.parsed, lintOptionsFor(file, { provider: endpoint.provider.id }));
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0 && !(await runsAnyway(original, errors, model))) return undefined;

  const variables = files.variablesOf(file);
  if (missingKey(await keys.destinationOf(endpoint, variables)) && !(await keys.ask(new URL(endpoint.baseUrl).origin)))
    return undefined;
  const id = modelIdOf(file);
  return prepareRequest({
    parsed: file.parsed,
    kind: file.kind,
    destination: await keys.destinationOf(endpoint, variables),
    model: id === undefined ? undefined : findModel(id, endpoint.provider.id, file.config.data.models),
    verbatim: vscode.workspace.getConfiguration('llmreq', file.uri).get('verbatim', false),
  });
}

async function endpointOf(services: Services, file: OpenFile): Promise<Endpoint | undefined> {
  try {
    return services.files.endpointOf(file);
  } catch (error) {
    if (!(error instanceof NoEndpoint)) throw error;
    return (await selectEndpoint(services, file)) ? services.files.endpointOf(file) : undefined;
  }
}

async function runsAnyway(
  { document, parsed }: OpenFile,
  errors: Finding[],
  model: string | undefined,
): Promise<boolean> {
  const first = errors[0]!;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  const message = plain(`${model === undefined ? '' : `With ${model}: `}${first.message}${more}`);
  const answer = await vscode.window.showErrorMessage(message, 'Run Anyway', 'Go to Problem');
  if (answer === 'Go to Problem') {
    const span = model === undefined ? first : parsed.locate(first.path);
    await vscode.window.showTextDocument(document, { selection: rangeOf(document, span) });
  }
  return answer === 'Run Anyway';
}
