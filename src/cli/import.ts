import { Refusal, importCurl as toRequest } from '../index';
import { printable } from '../text/printable';
import { readStandardInput } from './files';
import { printExact } from './streams';

export async function importCurl(): Promise<number> {
  if (process.stdin.isTTY)
    process.stderr.write('Paste a curl command, then press Ctrl-D (on Windows, Ctrl-Z and Enter).\n');
  const command = await readStandardInput();
  if (command.trim() === '') throw new Refusal('Standard input is empty. Pipe a curl command to it.');
  const { kind, text, suffix, notes } = toRequest(command);
  printExact(text);
  const advice = `This is a ${kind} request: save it as NAME${suffix}.`;
  process.stderr.write(printable(`${[...notes, advice].join('\n')}\n`));
  return 0;
}
