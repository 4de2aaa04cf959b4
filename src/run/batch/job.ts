import { existsSync, rmSync } from 'node:fs';
import { rename, writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { APIS } from '../../kinds';
import { Refusal } from '../../text/refusal';
import { systemReason } from '../../workspace/read';
import type { PreparedRequest } from '../types';
import { BatchApi, CallFailed, hasEnded, isTransient, type ApiOptions, type RemoteBatch } from './api';
import { noBatchApi, routeOf } from './lines';
import { isBegun, type Folder, type Part, type State } from './state';

/** The pauses before each look for a batch whose creation got no clear reply. The server may still be making it. */
const LOOK_AFTER_MS = [0, 1000, 3000];
const FILE_POLL_MS = 2000;

/** Takes one part through the Batch API. Each step is saved before the next, and any can be repeated. */
export class Job {
  private readonly api: BatchApi;
  private hasLookedForDuplicate = false;

  constructor(
    readonly part: Part,
    private readonly sample: PreparedRequest,
    private readonly run: { state: State; folder: Folder },
    private readonly options: ApiOptions & { onDuplicate?: (id: string) => void },
  ) {
    this.api = new BatchApi(sample.destination, options);
  }

  get isOpen(): boolean {
    return this.part.batch !== undefined && !hasEnded(this.part.batch);
  }

  get leastPollMs(): number {
    return (this.sample.destination.endpoint.provider.batch?.pollSeconds ?? 0) * 1000;
  }

  async checkServer(): Promise<void> {
    if (!isBegun(this.part) && !(await this.api.hasBatches())) throw noBatchApi(this.part.server);
  }

  /** Says whether there is a batch now that was not known before. */
  async submit(): Promise<boolean> {
    const { part, api } = this;
    if (part.batch && hitQueueLimit(part)) {
      await this.save({ batch: undefined, replaced: [...(part.replaced ?? []), part.batch.id] });
    }
    if (part.batch) return false;
    if (!part.fileId) await api.retrying(() => this.upload());
    this.run.folder.writing(() => rmSync(this.run.folder.fileOf(part, 'upload'), { force: true }));
    // A fresh upload can be unknown to the server for a moment.
    await api.retrying(
      () => this.create(),
      (error) => isTransient(error) || [400, 404].includes(error.failure.status ?? 0),
    );
    return true;
  }

  async refresh(): Promise<void> {
    const { batch: known } = this.part;
    // A completed batch has results somewhere, so one that named no file is asked again.
    const lacksFiles = known?.status === 'completed' && !known.outputFileId && !known.errorFileId;
    if (!known || !(this.isOpen || lacksFiles)) return;
    const batch = await this.api.retrieve(known.id);
    if (this.part.mayHaveDuplicate) await this.cancelDuplicates(batch);
    if (batch.status === known.status && !lacksFiles) this.part.batch = batch;
    else await this.save({ batch });
  }

  async cancel(): Promise<void> {
    const { part } = this;
    await this.findLostBatch();
    await this.refresh();
    const isRunning = (): boolean => this.isOpen && part.batch!.status !== 'cancelling';
    if (!isRunning()) return;
    try {
      await this.save({ batch: await this.api.cancel(part.batch!.id) });
    } catch (error) {
      // It may have ended just now, or only the reply was lost.
      await this.refresh();
      if (isRunning()) throw error;
    }
  }

  /** A result file gets its name only once it is whole. */
  async download(): Promise<void> {
    const { part, api } = this;
    if (this.isOpen) return;
    const ids = { 'output.jsonl': part.batch?.outputFileId, 'errors.jsonl': part.batch?.errorFileId };
    for (const name of ['output.jsonl', 'errors.jsonl'] as const) {
      const [id, path] = [ids[name], this.run.folder.fileOf(part, name)];
      if (!id || existsSync(path)) continue;
      try {
        await api.retrying(() => writeFile(`${path}.partial`, api.download(id), { flush: true }));
        await rename(`${path}.partial`, path);
      } catch (error) {
        throw error instanceof Refusal ? error : new Refusal(`${path} cannot be written: ${systemReason(error)}.`);
      }
    }
  }

  private get name(): string {
    return `llmreq-${this.run.state.id}-${this.part.number}`;
  }

  private async upload(): Promise<void> {
    const { part, api } = this;
    const name = `${this.name}.jsonl`;
    const found = part.unconfirmed && (await api.findFile(name));
    const fileId = found ?? (await this.once('upload', () => api.upload(this.run.folder.fileOf(part, 'upload'), name)));
    await this.save({ fileId, unconfirmed: undefined });
  }

  private async create(): Promise<void> {
    const { part, api, sample } = this;
    await this.findLostBatch();
    if (part.batch) return;
    while (await api.isFilePending(part.fileId!)) await this.pause(FILE_POLL_MS);
    const isBare = sample.destination.endpoint.provider.batch?.takesBarePaths;
    const route = isBare ? APIS[sample.kind].path : routeOf(sample);
    if (part.unconfirmed === 'create') part.mayHaveDuplicate = true;
    const batch = await this.once('create', () => api.create(part.fileId!, route, this.name));
    await this.save({ batch, unconfirmed: undefined });
  }

  private async findLostBatch(): Promise<void> {
    const { part } = this;
    for (const delay of LOOK_AFTER_MS) {
      if (part.unconfirmed !== 'create') return;
      await this.pause(delay);
      const batch = await this.api.findBatch(part.fileId!, part.replaced);
      if (batch) await this.save({ batch, unconfirmed: undefined });
    }
  }

  /** A slow server may list a batch only after its creation was repeated. It is looked for at each change of status. */
  private async cancelDuplicates(batch: RemoteBatch): Promise<void> {
    const { part, api } = this;
    if (this.hasLookedForDuplicate && batch.status === part.batch!.status) return;
    for (let duplicate; (duplicate = await api.findBatch(part.fileId!, [batch.id, ...(part.replaced ?? [])]));) {
      if (!hasEnded(duplicate) && duplicate.status !== 'cancelling') await api.cancel(duplicate.id);
      await this.save({ replaced: [...(part.replaced ?? []), duplicate.id] });
      this.options.onDuplicate?.(duplicate.id);
    }
    this.hasLookedForDuplicate = true;
  }

  /** The Batch API has no idempotency keys, so a call is noted before it is made, and looked for before it is repeated. */
  private async once<Result>(step: Part['unconfirmed'], call: () => Promise<Result>): Promise<Result> {
    this.options.signal?.throwIfAborted();
    const before = this.part.unconfirmed;
    await this.save({ unconfirmed: step });
    try {
      return await call();
    } catch (error) {
      if (error instanceof CallFailed && error.wasRefused) await this.save({ unconfirmed: before });
      throw error;
    }
  }

  private save(change: Partial<Part>): Promise<void> {
    Object.assign(this.part, change);
    return this.run.folder.save(this.run.state);
  }

  private pause(milliseconds: number): Promise<void> {
    return setTimeout(milliseconds, undefined, { signal: this.options.signal });
  }
}

/** Takes a step for every job, so that one that fails does not hold up the others. Then it throws the first error. */
export async function forEvery(jobs: Job[], step: (job: Job) => Promise<void>): Promise<void> {
  const errors: unknown[] = [];
  for (const job of jobs) await step(job).catch((error: unknown) => errors.push(error));
  if (errors.length > 0) throw errors[0];
}

/** The account's queue was full, so nothing of the batch was run or billed. */
export function hitQueueLimit({ batch }: Part): boolean {
  if (batch?.status !== 'failed' || batch.outputFileId || batch.errorFileId) return false;
  return batch.errors.length > 0 && batch.errors.every(({ code }) => code === 'token_limit_exceeded');
}
