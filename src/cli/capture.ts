import type { IncomingMessage } from 'node:http';
import { copyBody } from '../capture/body';
import { runCommand } from '../capture/command';
import { startRelay } from '../capture/relay';
import { environmentFor, findUpstream } from '../capture/upstream';
import { Refusal, type ProviderId } from '../index';
import { ParsedText } from '../json/parse';
import { kindOfUrl } from '../kinds';
import { providerOfUrl } from '../providers/providers';
import { printable } from '../text/printable';
import { maskKeys, maskKeysInUrl } from '../text/secrets';
import { counted } from '../text/wording';
import { RequestFolder } from '../transform/request-folder';
import { lintFiles } from './lint';
import { SaveReport } from './saving';

export interface CaptureFlags {
  out: string;
  baseUrl?: string;
  provider?: ProviderId;
}

const NOTHING_ARRIVED =
  'No request arrived. The command must take its base URL from OPENAI_BASE_URL or OPENAI_API_BASE, and not replay recordings.';

export async function capture(command: string[], flags: CaptureFlags): Promise<number> {
  if (command[0] === '') throw new Refusal('The command is empty. Give it after --.');
  const upstream = findUpstream(flags);
  const provider = flags.provider ?? providerOfUrl(upstream.baseUrl)?.id;
  const folder = new RequestFolder(flags.out);
  const report = new SaveReport(folder.path);

  const said = new Set<string>();
  const sayOnce = (message: string): void => {
    if (!said.has(message)) process.stderr.write(printable(`llmreq: ${maskKeys(message)}\n`));
    said.add(message);
  };
  let [others, unsaved] = [0, 0];
  const save = async (incoming: IncomingMessage): Promise<void> => {
    const kind = incoming.method === 'POST' ? kindOfUrl(incoming.url!) : undefined;
    try {
      const body = kind && (await copyBody(incoming));
      if (body) report.add(folder.save(kind, new ParsedText(body)), provider);
      else others += 1;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      sayOnce(`A ${kind} request was not saved. ${error.message}`);
      unsaved += 1;
    }
  };

  const saves: Promise<void>[] = [];
  const relay = await startRelay(upstream.baseUrl, {
    request: (incoming) => saves.push(save(incoming)),
    failure: sayOnce,
  });
  // The query may hold a key.
  sayOnce(`Passing requests to ${maskKeysInUrl(upstream.baseUrl.replace(/\?.*/, ''))}, from ${upstream.source}.`);
  const commandCode = await runCommand(command, environmentFor(relay.url)).finally(() => relay.close());
  await Promise.all(saves);

  const { paths } = report;
  if (saves.length === 0) sayOnce(NOTHING_ARRIVED);
  if (paths.length > 0) process.stderr.write(`llmreq: ${report.describe()}`);
  if (others > 0) sayOnce(`${counted(others, 'call')} held no chat, completion or Responses request to save.`);
  if (unsaved > 0) sayOnce(`${counted(unsaved, 'request')} could not be saved.`);
  // As for lint, finding nothing to check is no success.
  if (paths.length === 0) return commandCode || (unsaved > 0 ? 1 : 2);
  const lintCode = await lintFiles(paths, { format: 'text', provider });
  return commandCode || lintCode || (unsaved > 0 ? 1 : 0);
}
