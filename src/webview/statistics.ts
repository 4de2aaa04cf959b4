import { describeCost, describeDuration } from '../run/describe';
import { h } from './dom';
import type { Ending } from './protocol';

type Rows = Record<string, string | false | undefined>;

/** A run's figures. What the server did not report is a dash, so that it is not taken for zero and columns line up. */
export function statistics(result: Ending['result'], askedModel: string): HTMLElement[] {
  const { usage = {}, finishReasons, firstTokenMs, tokensPerSecond, cost, costReported } = result;
  const count = (tokens: number | undefined) => tokens?.toLocaleString('en-US');
  const figures: Rows = {
    Finish: [...new Set(finishReasons.filter(Boolean))].join(', '),
    'First token': firstTokenMs !== undefined && describeDuration(firstTokenMs),
    'Total time': describeDuration(result.totalMs),
    'Tokens/s': tokensPerSecond?.toLocaleString('en-US', { maximumFractionDigits: tokensPerSecond < 10 ? 1 : 0 }),
    'Input tokens': count(usage.input),
    Cached: count(usage.cached),
    'Output tokens': count(usage.output),
    Reasoning: count(usage.reasoning),
    [costReported ? 'Cost' : 'Est. cost']: cost !== undefined && describeCost(cost, costReported),
  };
  const identifiers: Rows = {
    'Answered by': result.model !== askedModel && result.model,
    Fingerprint: result.fingerprint,
    'Request id': !result.failure && result.requestId,
  };
  const known = (rows: Rows) => Object.entries(rows).filter(([, value]) => value);
  return [
    list('figures', result.outcome === 'completed' ? Object.entries(figures) : known(figures)),
    list('identifiers', known(identifiers)),
  ];
}

function list(name: string, rows: [string, Rows[string]][]): HTMLElement {
  const unknown = () => h('dd', { class: 'muted', title: 'Not known' }, '–');
  const row = ([label, value]: (typeof rows)[number]) =>
    h('div', {}, h('dt', {}, label), value ? h('dd', {}, value) : unknown());
  return h('dl', { class: name }, ...rows.map(row));
}
