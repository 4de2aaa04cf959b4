import { closeSync, existsSync, openSync, readSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { asObject, type Json } from '../../json';
import { parseJson, withExactNumbers, type RunResult } from '../../run';
import type { Tested, TestResult } from '../../suite';
import { maskKeys, Refusal, unlessRefused } from '../../text';
import { cannotWrite, patientRename, readLines, writeText, writingTo } from '../../workspace';
import { say } from '../streams';
import { nameOf, NO_SUFFIX, type RunSuffix } from './names';

/**
 * Writes a line for each result to replies.jsonl.partial as it comes, and at the end puts them in order in replies.jsonl.
 * An answer is only ever replaced by one from the same model to the same request. A file that has others becomes
 * replies-N.jsonl.
 */
export class Replies {
  /** Where each line is in the draft, by the position of its request. */
  private readonly lines: { start: number; length: number }[] = [];
  private size = 0;
  /** How many whole answers each `answerKey` has. Two Batch files may use the same `custom_id`. */
  private readonly answers = new Map<string, number>();
  private hasReply = false;

  private constructor(
    private readonly path: string,
    private readonly draft: string,
    private readonly file: number,
    private readonly suffixOf: RunSuffix,
  ) {}

  /** The caller holds the folder. */
  static async open(folder: string, suffixOf = NO_SUFFIX): Promise<Replies> {
    const path = join(folder, 'replies.jsonl');
    const draft = `${path}.partial`;
    if (writingTo(path, () => statSync(draft, { throwIfNoEntry: false })?.size)) {
      say(`An earlier run did not end. Its replies are now in ${await setAside(draft)}.`);
    }
    const file = writingTo(path, () => openSync(draft, 'w+'));
    return new Replies(path, draft, file, suffixOf);
  }

  add({ index, result, run }: Pick<Tested, 'index' | 'result' | 'run'>): void {
    const suffix = this.suffixOf(result);
    const id = (result.id ?? nameOf(result)) + suffix;
    const { model, repeat } = result;
    const which = suffix && { model: model === undefined ? null : maskKeys(model), repeat };
    const line = { id: `req_${index + 1}`, custom_id: id, ...which, ...outcomeOf(result, run) };
    const isRounded = Object.keys(run?.exactNumbers ?? {}).length > 0;
    const text = isRounded
      ? withExactNumbers(JSON.stringify(line, null, 1), run!.exactNumbers).replace(/\n */g, '')
      : JSON.stringify(line);
    const bytes = Buffer.from(`${text}\n`);
    writingTo(this.path, () => writeFileSync(this.file, bytes));
    this.lines[index] = { start: this.size, length: bytes.length };
    this.size += bytes.length;
    this.hasReply ||= run?.reply !== undefined;
    const key = answerKey(id, run?.reply);
    if (run?.outcome === 'completed') this.answers.set(key, (this.answers.get(key) ?? 0) + 1);
  }

  /** Only a run that was finished and got a reply takes the name from an earlier one that has other answers. */
  async close(isFinished: boolean): Promise<void> {
    const { path } = this;
    if (!existsSync(path) || unlessRefused(() => this.hasEveryAnswerIn(path))) {
      await this.writeInOrder(path);
    } else if (!this.hasReply) {
      say(`Nothing was answered, so ${path} is still that of an earlier run.`);
    } else if (isFinished) {
      say(`The earlier ${path} has answers that this run lacks. It is now ${await setAside(path)}.`);
      await this.writeInOrder(path);
    } else {
      const other = freePathBeside(path);
      await this.writeInOrder(other);
      say(
        `${path} is still that of an earlier run, which has answers that this one lacks. This run's are in ${other}.`,
      );
    }
    this.discard();
  }

  discard(): void {
    writingTo(this.path, () => {
      closeSync(this.file);
      rmSync(this.draft, { force: true });
    });
  }

  /** A line that is not understood counts as an answer. */
  private hasEveryAnswerIn(path: string): boolean {
    const left = new Map(this.answers);
    for (const line of readLines(path)) {
      const { custom_id: id, response, error } = asObject(parseJson(line)) ?? {};
      if (!line.trim() || error || Number(asObject(response)?.status_code) >= 300) continue;
      const key = answerKey(id, asObject(response)?.body);
      const count = left.get(key);
      if (!count) return false;
      left.set(key, count - 1);
    }
    return true;
  }

  private async writeInOrder(path: string): Promise<void> {
    await writeText(path, this.inOrder()).catch((error: Error) => {
      throw new Refusal(`${path}: ${error.message} The replies are in ${this.draft}.`);
    });
  }

  private *inOrder(): Iterable<string> {
    for (const { start, length } of this.lines) {
      const bytes = Buffer.allocUnsafe(length);
      yield bytes.toString('utf8', 0, readSync(this.file, bytes, 0, length, start));
    }
  }
}

const answerKey = (id: Json | undefined, reply: Json | undefined): string =>
  JSON.stringify([id, asObject(reply)?.model]);

/** Returns the file's new path. */
async function setAside(path: string): Promise<string> {
  const other = freePathBeside(path);
  await patientRename(path, other).catch((error) => Promise.reject(cannotWrite(other, error)));
  return other;
}

function freePathBeside(path: string): string {
  for (let number = 1; ; number += 1) {
    const other = join(dirname(path), `replies-${number}.jsonl`);
    if (!existsSync(other)) return other;
  }
}

/** As in the Batch API, a refusal is a response, and `error` is for a request that got no whole response. */
function outcomeOf({ problems: [problem] }: TestResult, run: RunResult | undefined): object {
  const { reply, failure, requestId = null, outcome } = run ?? {};
  const status = failure?.status ?? 200;
  const refusal =
    status >= 300
      ? { error: { message: failure!.serverMessage ?? failure!.cause, ...failure!.serverError } }
      : undefined;
  const body = refusal ?? reply;
  return {
    response: body ? { status_code: status, request_id: requestId, body } : null,
    error:
      refusal || outcome === 'completed' ? null : { code: problem?.kind, message: failure?.cause ?? problem?.message },
  };
}
