import { describeCost, describeDuration } from '../run/describe';
import type { RunResult } from '../run/types';
import { h } from './dom';

type Row = [label: string, value: string | false | undefined];

/** What the server did not report is a dash, so that it is not taken for zero and columns line up. */
export function figures(result: RunResult): HTMLElement {
  const { usage = {}, finishReasons, firstTokenMs, tokensPerSecond: speed, cost, costReported } = result;
  const count = (tokens: number | undefined) => tokens?.toLocaleString('en-US');
  const rows: Row[] = [
    ['Finish', [...new Set(finishReasons.filter(Boolean))].join(', ')],
    ['First token', firstTokenMs !== undefined && describeDuration(firstTokenMs)],
    ['Total time', describeDuration(result.totalMs)],
    ['Tokens/s', speed?.toLocaleString('en-US', { maximumFractionDigits: speed < 10 ? 1 : 0 })],
    [costReported ? 'Cost' : 'Est. cost', cost !== undefined && describeCost(cost, costReported)],
    ['Input tokens', count(usage.input)],
    ['Cached', count(usage.cached)],
    ['Output tokens', count(usage.output)],
    ['Reasoning', count(usage.reasoning)],
  ];
  return list('figures', result.outcome === 'completed' ? rows : rows.filter(isKnown));
}

export function identifiers({ model, fingerprint, requestId, failure }: RunResult, asked: string): HTMLElement {
  const rows: Row[] = [
    ['Answered by', model !== asked && model],
    ['Fingerprint', fingerprint],
    ['Request id', !failure?.requestId && requestId],
  ];
  return list('identifiers', rows.filter(isKnown));
}

const isKnown = ([, value]: Row): boolean => Boolean(value);

function list(name: string, rows: Row[]): HTMLElement {
  const unknown = () => h('dd', { class: 'muted', title: 'Not known' }, '–');
  const items = rows.map(([label, value]) => h('div', {}, h('dt', {}, label), value ? h('dd', {}, value) : unknown()));
  return h('dl', { class: name }, ...items);
}
