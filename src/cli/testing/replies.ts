import { closeSync, existsSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withExactNumbers } from '../../run/json';
import type { TestResult } from '../../run/suite';
import type { RunResult } from '../../run/types';
import { printable } from '../../text/printable';
import { Refusal } from '../../text/refusal';
import { systemReason } from '../../workspace/read';
import { nameOf } from './format';

/** Writes replies.jsonl, a line for each result. It takes the place of an earlier one only when it is closed. */
export class Replies {
  private readonly path: string;
  private readonly draft: string;
  private readonly file: number;
  private count = 0;
  private hasAnswer = false;

  constructor(folder: string) {
    this.path = join(folder, 'replies.jsonl');
    this.draft = `${this.path}.partial`;
    this.file = this.writing(() => {
      mkdirSync(folder, { recursive: true });
      return openSync(this.draft, 'w');
    });
  }

  add(result: TestResult, run?: RunResult): void {
    this.hasAnswer ||= run?.reply !== undefined;
    const line = { id: `req_${(this.count += 1)}`, custom_id: result.id ?? nameOf(result), ...outcomeOf(result, run) };
    const isRounded = Object.keys(run?.exactNumbers ?? {}).length > 0;
    const text = isRounded
      ? withExactNumbers(JSON.stringify(line, null, 1), run!.exactNumbers).replace(/\n */g, '')
      : JSON.stringify(line);
    this.writing(() => writeFileSync(this.file, `${text}\n`));
  }

  /** A run that got no answer at all, as with a wrong key, does not replace answers that were paid for. */
  close(): void {
    const keepsEarlier = !this.hasAnswer && existsSync(this.path);
    this.writing(() => {
      closeSync(this.file);
      if (keepsEarlier) rmSync(this.draft);
      else renameSync(this.draft, this.path);
    });
    if (keepsEarlier)
      process.stderr.write(printable(`Nothing was answered, so ${this.path} is still that of an earlier run.\n`));
  }

  private writing<Result>(step: () => Result): Result {
    try {
      return step();
    } catch (error) {
      throw new Refusal(`${this.path} cannot be written: ${systemReason(error)}.`);
    }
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
