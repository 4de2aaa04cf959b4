import { accessSync, constants, existsSync } from 'node:fs';
import { systemReason } from './read';
import { Refusal } from './refusal';

/** Replaces a file in one step, keeping its mode and any link to it. Throws a Refusal that does not name the file. */
export async function writeText(path: string, text: string): Promise<void> {
  const { default: writeAtomically } = await import('write-file-atomic');
  try {
    // A rename would replace even a file that is marked read-only.
    if (existsSync(path)) accessSync(path, constants.W_OK);
    await writeAtomically(path, text);
  } catch (error) {
    throw new Refusal(`The file cannot be written: ${systemReason(error)}.`);
  }
}
