import * as vscode from 'vscode';
import { applyEdits, set } from '../../json/edit';
import { ParsedText } from '../../json/parse';
import type { Finding } from '../../lint/finding';
import { lint } from '../../lint/lint';
import type { Endpoint } from '../../providers/destination';
import { findModel } from '../../providers/models';
import { prepareRequest, requireObject } from '../../run/prepare';
import type { PreparedRequest } from '../../run/types';
import { Refusal } from '../../text/refusal';
import { CONFIG_NAME } from '../../workspace/config';
import { NoEndpoint, type EndpointChoice } from '../../workspace/endpoint';
import { missingKey } from '../../workspace/keys';
import { lintOptionsFor } from '../../workspace/lint-options';
import { modelIdOf } from '../../workspace/request-file';
import { rangeOf } from '../documents';
import { selectEndpoint } from '../endpoints/select-endpoint';
import { plain } from '../plain';
import type { OpenFile, RequestFiles } from '../request-files';
import type { Services } from '../services';

/** How one run differs from the file. With a `source`, it sets aside what Select Endpoint chose. */
export interface Variant extends EndpointChoice {
  model?: string;
}

/** One run before it starts. It has either a request to send or the reason why it has none. */
export interface Plan {
  /** The file with this run's model. */
  file: OpenFile;
  endpoint?: Endpoint;
  /** The lint errors that hold it back. */
  errors: Finding[];
  refusal?: Refusal;
  request?: PreparedRequest;
}

/**
 * Plans a run for each variant, after any question that they raise: where to, despite which errors, with what key. One
 * that cannot be sent does not hold back the others. Where none can, it throws a Refusal, or gives no plans if that
 * was the user's choice.
 */
export async function planRuns(
  services: Services,
  original: OpenFile,
  variants: Variant[],
  despiteErrors: boolean,
): Promise<Plan[]> {
  const { files } = services;
  const draftAll = () => variants.map((variant) => draft(files, original, variant));
  let plans = draftAll();
  // The answer is kept for the file, so another model must not raise this question for a file that has an endpoint.
  if (plans.some(({ refusal }) => refusal instanceof NoEndpoint) && !files.knownEndpointOf(original)) {
    if (!(await selectEndpoint(services, original))) return [];
    plans = draftAll();
  }

  const flawed = plans.find(({ errors }) => errors.length > 0);
  const asks = flawed && !despiteErrors && !plans.some(isClear);
  if (asks && !(await runsAnyway(original, flawed))) return [];
  if (asks || despiteErrors) for (const plan of plans) plan.errors = [];

  const asked = new Set<string>();
  for (const plan of plans.filter(isClear)) {
    try {
      plan.request = await requestFor(services, plan, asked);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      plan.refusal = error;
    }
  }
  if (plans.some(({ request }) => request)) return plans;
  const refusal = plans.find(({ refusal }) => refusal && !(refusal instanceof KeyNotGiven))?.refusal;
  if (refusal) throw refusal;
  return [];
}

class KeyNotGiven extends Refusal {}

const isClear = (plan: Plan): plan is Plan & { endpoint: Endpoint } =>
  plan.endpoint !== undefined && plan.errors.length === 0;

function draft(files: RequestFiles, original: OpenFile, { model, ...choice }: Variant): Plan {
  const file = model === undefined || model === modelIdOf(original) ? original : withModel(original, model);
  try {
    const endpoint = choice.source ? files.endpointOf(file, choice) : files.endpointOf(file);
    const findings = lint(
      file.parsed,
      lintOptionsFor(file, { provider: endpoint.provider.id, baseUrl: endpoint.baseUrl }),
    );
    return { file, endpoint, errors: findings.filter(({ severity }) => severity === 'error') };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!(error instanceof NoEndpoint)) return { file, errors: [], refusal: error };
    const advice = `Pick it from a server's models in Compare, or add a route to ${CONFIG_NAME}.`;
    return { file, errors: [], refusal: new NoEndpoint(`Nothing says where to send this model. ${advice}`) };
  }
}

function withModel(file: OpenFile, model: string): OpenFile {
  requireObject(file.parsed);
  return { ...file, parsed: new ParsedText(applyEdits(file.parsed, [set(['model'], model)])) };
}

/** `asked`: the origins whose key the user has been asked for. */
async function requestFor(
  { files, keys }: Services,
  { file, endpoint }: { file: OpenFile; endpoint: Endpoint },
  asked: Set<string>,
): Promise<PreparedRequest> {
  const variables = files.variablesOf(file);
  const { origin } = new URL(endpoint.baseUrl);
  const missing = missingKey(await keys.destinationOf(endpoint, variables));
  if (missing) {
    const isGiven = !asked.has(origin) && (await keys.ask(origin));
    asked.add(origin);
    if (!isGiven) throw new KeyNotGiven(missing);
  }
  const id = modelIdOf(file);
  return prepareRequest({
    parsed: file.parsed,
    kind: file.kind,
    destination: await keys.destinationOf(endpoint, variables),
    model: id === undefined ? undefined : findModel(id, endpoint.provider.id, file.config.data.models),
    verbatim: vscode.workspace.getConfiguration('llmreq', file.uri).get('verbatim', false),
  });
}

async function runsAnyway(original: OpenFile, { file, errors }: Plan): Promise<boolean> {
  const { document, parsed } = original;
  const first = errors[0]!;
  const more = errors.length > 1 ? ` (and ${errors.length - 1} more)` : '';
  const message = plain(`${file === original ? '' : `With ${modelIdOf(file)}: `}${first.message}${more}`);
  const answer = await vscode.window.showErrorMessage(message, 'Run Anyway', 'Go to Problem');
  if (answer === 'Go to Problem') {
    const span = file === original ? first : parsed.locate(first.path);
    await vscode.window.showTextDocument(document, { selection: rangeOf(document, span) });
  }
  return answer === 'Run Anyway';
}
