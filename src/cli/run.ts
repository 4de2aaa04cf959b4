import { isObject } from '../json/value';
import type { Kind } from '../kinds/kind';
import { findModel } from '../providers/models';
import { prepareRequest, requireObject, showRequest } from '../run/prepare';
import { send } from '../run/send';
import { Transcript } from '../run/transcript';
import type { PreparedRequest } from '../run/types';
import { Refusal } from '../text/refusal';
import { resolveEndpoint, type EndpointChoice } from '../workspace/endpoint';
import { missingKey, resolveDestination } from '../workspace/keys';
import { modelIdOf, routingOf } from '../workspace/request-file';
import { variablesFor } from '../workspace/variables';
import { openRequest, shownPath } from './files';
import { mismatchWarnings } from './running/mismatches';
import { printDryRun, printPieces, replyText } from './running/output';
import { Overridden, type Overrides } from './running/overrides';
import { passesLint } from './running/preflight';

export interface RunFlags extends EndpointChoice, Overrides {
  kind?: Kind;
  json?: boolean;
  dryRun?: boolean;
  verbatim?: boolean;
  lint: boolean;
  idleTimeout?: number;
  retries?: number;
}

const INTERRUPTED = 130;

export async function run(given: string, flags: RunFlags): Promise<number> {
  const opened = await openRequest(given, flags.kind);
  const name = given === '-' ? '<stdin>' : shownPath(opened.path);
  // A file that cannot be read names no model, and "no endpoint" would be the wrong thing to say of it.
  if (!isObject(opened.parsed.value) && flags.lint && !passesLint(new Overridden(opened, name, {}))) return 1;
  requireObject(opened.parsed);

  const source = new Overridden(opened, name, flags);
  const { file } = source;
  const variables = variablesFor(file);
  const destination = resolveDestination(resolveEndpoint(routingOf(file), flags, variables), { variables });
  const isClean = !flags.lint || passesLint(source, destination);

  const id = modelIdOf(file);
  const model = id === undefined ? undefined : findModel(id, destination.endpoint.provider.id, file.config.data.models);
  const request = prepareRequest({ ...file, destination, model, verbatim: flags.verbatim });
  if (flags.dryRun) printDryRun(showRequest(request), destination, flags.json);
  if (flags.dryRun || !isClean) return isClean ? 0 : 1;

  const lack = missingKey(destination);
  if (lack) throw new Refusal(lack);
  return sendAndPrint(request, source, flags);
}

async function sendAndPrint(request: PreparedRequest, source: Overridden, flags: RunFlags): Promise<number> {
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort(INTERRUPTED));
  // Once nobody reads the answer, as after `| head`, there is no point in paying for more of it.
  process.stdout.once('error', () => controller.abort());

  const transcript = new Transcript(request.choices);
  const result = await send(request, {
    proxy: 'environment',
    signal: controller.signal,
    idleTimeoutSeconds: flags.idleTimeout,
    retries: flags.retries,
    onUpdates: (updates) =>
      printPieces(transcript.add(flags.json ? updates.filter((update) => !('choice' in update)) : updates)),
  });
  const isInterrupted = controller.signal.reason === INTERRUPTED;
  if (result.outcome === 'cancelled' && !isInterrupted) return 0;

  if (flags.json) process.stdout.write(replyText(result));
  const path = result.failure?.path;
  const warnings = [...result.warnings, ...(await mismatchWarnings(request, result, flags.json))];
  void printPieces(transcript.end({ ...result, warnings }, path && source.placeOf(path)));
  // The line break after an answer goes to standard error, which may not be on the screen.
  if (!flags.json && result.reply && process.stdout.isTTY && !process.stderr.isTTY) process.stdout.write('\n');
  if (!isInterrupted) return result.outcome === 'failed' ? 1 : 0;
  // A reader that has stalled must not keep an interrupted command alive.
  setTimeout(() => process.exit(INTERRUPTED), 500).unref();
  return INTERRUPTED;
}
