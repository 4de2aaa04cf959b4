import { Totals, type TestResult } from '../../run/suite';
import type { Format } from './format';
import { JsonFormat } from './json';
import { JunitFormat } from './junit';
import { describeTotals, TextFormat } from './text';

const FORMATS = { text: TextFormat, json: JsonFormat, junit: JunitFormat };

export type FormatName = keyof typeof FORMATS;

/** Prints results to standard output as they come. */
export class Report {
  readonly totals = new Totals();
  private readonly format: Format;
  private readonly startedAt = performance.now();

  constructor(
    private readonly name: FormatName,
    private readonly beforePrinting?: () => void,
  ) {
    this.format = new FORMATS[name]();
  }

  async add(result: TestResult): Promise<void> {
    this.totals.add(result);
    await this.print(this.format.add(result));
  }

  /** Returns the exit code. A request that ought to have been sent and was not counts as a failure. */
  async end(): Promise<number> {
    const { totals } = this;
    const milliseconds = performance.now() - this.startedAt;
    for (const text of this.format.end(totals, milliseconds)) await this.print(text);
    if (this.name !== 'text') process.stderr.write(describeTotals(totals, milliseconds));
    return totals.failed + totals.unfinished > 0 ? 1 : 0;
  }

  private async print(text: string): Promise<void> {
    if (!text) return;
    this.beforePrinting?.();
    const { stdout } = process;
    // A write's callback comes once all before it is out, or the pipe has closed.
    if (!stdout.write(text)) await new Promise((resolve) => stdout.write('', resolve));
  }
}
