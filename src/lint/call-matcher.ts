import type { Item } from '../kinds/api';
import { RESULT_TYPES } from '../kinds/responses';
import { asString, type Path } from '../json/value';

/** A tool call or a tool's result, known by the id that ties the two. */
export interface CallEnd {
  id: string;
  idPath: Path;
  entry: Item;
}

/** What is left over once calls and results are paired off. Each mistake is in just one list. */
export interface Pairing {
  unansweredCalls: CallEnd[];
  /** With the call that was probably meant, which then does not count as unanswered. */
  orphanResults: { result: CallEnd; meant?: CallEnd }[];
  misplacedResults: { call: CallEnd; result: CallEnd }[];
  /** Responses only: the output of one type of tool, for the call of another. */
  mistypedResults: { call: CallEnd; result: CallEnd }[];
  repeatedCalls: CallEnd[];
  repeatedResults: CallEnd[];
}

export const noPairing = (): Pairing => ({
  unansweredCalls: [],
  orphanResults: [],
  misplacedResults: [],
  mistypedResults: [],
  repeatedCalls: [],
  repeatedResults: [],
});

/** Pairs calls with results, a round at a time: a result counts only in the round of its call. */
export class CallMatcher {
  // What cannot be read has a finding of its own, and may be the very call or result that seems to be missing.
  mayHideCalls = false;
  mayHideResults = false;
  readonly excused = new Set<string>();

  private readonly round = new Map<string, { call: CallEnd; calls: number; results: number; mayWait: boolean }>();
  private strays: CallEnd[] = [];
  private readonly found = noPairing();

  call(written: unknown, idPath: Path, entry: Item, mayWait = false): void {
    const id = asString(written);
    if (id === undefined) {
      this.mayHideCalls = true;
      return;
    }
    const call = { id, idPath, entry };
    const earlier = this.round.get(id);
    if (!earlier) {
      this.round.set(id, { call, calls: 1, results: 0, mayWait });
      return;
    }
    earlier.calls += 1;
    this.found.repeatedCalls.push(call);
  }

  result(written: unknown, idPath: Path, entry: Item): void {
    const id = asString(written);
    if (id === undefined) {
      this.mayHideResults = true;
      return;
    }
    const open = this.round.get(id);
    if (open) {
      open.results += 1;
      const wanted = RESULT_TYPES.get(open.call.entry.item.type);
      if (wanted && wanted !== entry.item.type)
        this.found.mistypedResults.push({ call: open.call, result: { id, idPath, entry } });
      if (open.results > open.calls) this.found.repeatedResults.push({ id, idPath, entry });
    } else if (!this.mayHideCalls) {
      this.strays.push({ id, idPath, entry });
    }
  }

  closeRound({ mayHideCalls }: { mayHideCalls: boolean }): void {
    if (this.round.size > 0 || this.strays.length > 0) {
      const waiting: CallEnd[] = [];
      for (const { call, results, mayWait } of this.round.values()) {
        if (results > 0 || mayWait || this.mayHideResults || this.excused.has(call.id)) continue;
        waiting.push(call);
        this.found.unansweredCalls.push(call);
      }
      // A stray result in the round of a waiting call is most likely one mistyped id.
      this.strays.forEach((result, index) => this.found.orphanResults.push({ result, meant: waiting[index] }));
      this.round.clear();
      this.strays = [];
    }
    this.mayHideCalls = mayHideCalls;
    this.mayHideResults = false;
  }

  settle(callsMayBeStored: boolean): Pairing {
    this.closeRound({ mayHideCalls: false });
    const { found } = this;
    if (found.orphanResults.length === 0) return found;
    const waiting = new Set(found.unansweredCalls);
    const byId = new Map(found.unansweredCalls.map((call) => [call.id, call]));
    const strays = found.orphanResults.filter(({ result }) => {
      const call = byId.get(result.id);
      if (!call || !waiting.delete(call)) return !callsMayBeStored && !this.excused.has(result.id);
      found.misplacedResults.push({ call, result });
      return false;
    });
    const orphanResults = strays.map(({ result, meant }) => {
      const isPlausible = meant && meant.entry.index < result.entry.index && waiting.delete(meant);
      return isPlausible ? { result, meant } : { result };
    });
    return { ...found, unansweredCalls: [...waiting], orphanResults };
  }
}
