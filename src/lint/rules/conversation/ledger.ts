import { asString, type Path } from '../../../request/json';
import { RESULT_TYPES, type Turn } from './turns';

/** A tool call or a tool's result, known by the id that ties the two. */
export interface End {
  id: string;
  idPath: Path;
  turn: Turn;
}

/** What is left over once calls and results are paired off. Each mistake is in just one list. */
export interface Pairing {
  unanswered: End[];
  /** With the call that was probably meant, which then does not count as unanswered. */
  orphans: { result: End; meant?: End }[];
  misplaced: { call: End; result: End }[];
  /** Responses only: the output of one type of tool, for the call of another. */
  mistyped: { call: End; result: End }[];
  repeatedCalls: End[];
  repeatedResults: End[];
}

/** Pairs calls with results, a round at a time: a result counts only in the round of its call. */
export class Ledger {
  // What cannot be read has a finding of its own, and may be the very call or result that seems to be missing.
  mayHideCalls = false;
  mayHideResults = false;
  readonly excused = new Set<string>();

  private readonly round = new Map<string, { call: End; calls: number; results: number; mayWait: boolean }>();
  private strays: End[] = [];
  private readonly found: Pairing = {
    unanswered: [],
    orphans: [],
    misplaced: [],
    mistyped: [],
    repeatedCalls: [],
    repeatedResults: [],
  };

  call(written: unknown, idPath: Path, turn: Turn, mayWait = false): void {
    const id = asString(written);
    if (id === undefined) {
      this.mayHideCalls = true;
      return;
    }
    const call = { id, idPath, turn };
    const earlier = this.round.get(id);
    if (!earlier) {
      this.round.set(id, { call, calls: 1, results: 0, mayWait });
      return;
    }
    earlier.calls += 1;
    this.found.repeatedCalls.push(call);
  }

  result(written: unknown, idPath: Path, turn: Turn): void {
    const id = asString(written);
    if (id === undefined) {
      this.mayHideResults = true;
      return;
    }
    const entry = this.round.get(id);
    if (entry) {
      entry.results += 1;
      const wanted = RESULT_TYPES.get(entry.call.turn.item.type);
      if (wanted && wanted !== turn.item.type)
        this.found.mistyped.push({ call: entry.call, result: { id, idPath, turn } });
      if (entry.results > entry.calls) this.found.repeatedResults.push({ id, idPath, turn });
    } else if (!this.mayHideCalls) {
      this.strays.push({ id, idPath, turn });
    }
  }

  closeRound({ mayHideCalls }: { mayHideCalls: boolean }): void {
    if (this.round.size > 0 || this.strays.length > 0) {
      const waiting: End[] = [];
      for (const { call, results, mayWait } of this.round.values()) {
        if (results > 0 || mayWait || this.mayHideResults || this.excused.has(call.id)) continue;
        waiting.push(call);
        this.found.unanswered.push(call);
      }
      // A stray result in the round of a waiting call is most likely one mistyped id.
      this.strays.forEach((result, index) => this.found.orphans.push({ result, meant: waiting[index] }));
      this.round.clear();
      this.strays = [];
    }
    this.mayHideCalls = mayHideCalls;
    this.mayHideResults = false;
  }

  settle(callsMayBeStored: boolean): Pairing {
    this.closeRound({ mayHideCalls: false });
    const { found } = this;
    const waiting = new Set(found.unanswered);
    const byId = new Map(found.unanswered.map((call) => [call.id, call]));
    const strays = found.orphans.filter(({ result }) => {
      const call = byId.get(result.id);
      if (!call || !waiting.delete(call)) return !callsMayBeStored && !this.excused.has(result.id);
      found.misplaced.push({ call, result });
      return false;
    });
    const orphans = strays.map(({ result, meant }) => {
      const isPlausible = meant && meant.turn.index < result.turn.index && waiting.delete(meant);
      return isPlausible ? { result, meant } : { result };
    });
    return { ...found, unanswered: [...waiting], orphans };
  }
}
