import { spawn, spawnSync, type SpawnOptions } from 'node:child_process';
import { constants } from 'node:os';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';

const START_LIMIT_MS = 180_000;
const STOP_LIMIT_MS = 10_000;
const KEPT_OUTPUT = 8_000;

export type Command = [program: string, ...args: string[]];

export interface Child {
  /** Resolves with the exit code, which is null after a signal or a failure to start. */
  ended: Promise<number | null>;
  /** An error that ends with the program's last output. */
  failure(what: string): Error;
  printed(pattern: RegExp): Promise<void>;
  stop(): Promise<void>;
}

const running = new Set<Child>();

/** Runs a script's main function, and stops every program that it started, however it ends. */
export function runScript(main: () => Promise<number>): void {
  let interrupted = false;
  const exit = async (code: number) => {
    await Promise.all([...running].map((child) => child.stop()));
    process.exit(code);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      interrupted = true;
      void exit(128 + constants.signals[signal]);
    });
  }
  // A closed pipe or terminal must not end the script before it has stopped its programs.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

  void main()
    .catch((error: unknown) => {
      if (!interrupted) console.error(messageOf(error));
      return 1;
    })
    .then((code) => (interrupted ? undefined : exit(code)));
}

/** Starts a program in a process group of its own, so that stopping it also stops its children and nothing else. */
export function start([program, ...args]: Command, options: SpawnOptions = {}): Child {
  const spawned = spawn(program, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: process.platform !== 'win32',
    ...options,
  });
  let output = '';
  const keep = (chunk: Buffer | Error) => (output = (output + String(chunk)).slice(-KEPT_OUTPUT));
  spawned.stdout?.on('data', keep);
  spawned.stderr?.on('data', keep);
  spawned.on('error', keep);

  const child: Child = {
    ended: new Promise((resolve) => spawned.on('close', resolve).on('error', () => resolve(null))),
    failure: (what) => new Error(`${basename(program)} ${what}\n${stripVTControlCharacters(output)}`.trim()),
    async printed(pattern) {
      const deadline = Date.now() + START_LIMIT_MS;
      while (!pattern.test(output)) {
        if (!running.has(child)) throw child.failure('ended before it was ready.');
        if (Date.now() > deadline) throw child.failure('did not get ready in time.');
        await sleep(50);
      }
    },
    async stop() {
      if (!running.has(child) || spawned.pid === undefined) return;
      signalGroup(spawned.pid, 'SIGTERM');
      await Promise.race([child.ended, sleep(STOP_LIMIT_MS)]);
      signalGroup(spawned.pid, 'SIGKILL');
    },
  };
  running.add(child);
  void child.ended.then(() => running.delete(child));
  return child;
}

/** Runs a program to its end, showing its output only if it fails. */
export async function run(command: Command, options?: SpawnOptions): Promise<void> {
  const child = start(command, options);
  if ((await child.ended) !== 0) throw child.failure('failed.');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function signalGroup(pid: number, signal: NodeJS.Signals): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The whole group has ended already.
  }
}
