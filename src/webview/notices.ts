import type { Check } from '../run/check';
import type { Failure } from '../run/types';
import { h } from './dom';
import { icon, type IconName } from './icons';

export function notice(tone: IconName, ...content: (Node | string | false | undefined)[]): HTMLElement {
  return h('div', { class: `notice ${tone}` }, icon(tone), h('div', {}, ...content));
}

export function failureNotice({ cause, serverMessage, advice, status, url, requestId }: Failure): HTMLElement {
  const facts = [status && `HTTP ${status}`, url, requestId && `request ${requestId}`].filter(Boolean).join(' · ');
  const element = notice(
    'invalid',
    h('strong', {}, cause),
    serverMessage && h('blockquote', {}, serverMessage),
    h('p', {}, advice),
    h('p', { class: 'muted' }, facts),
  );
  element.setAttribute('role', 'alert');
  return element;
}

export function checkNotice({ verdict, summary, mismatches }: Check): HTMLElement {
  const items = mismatches.map(({ pointer, message }) =>
    h('li', {}, pointer && h('code', {}, pointer), pointer && ' ', message),
  );
  const element = notice(
    verdict === 'unchecked' ? 'warning' : verdict,
    summary,
    items.length > 0 && h('ul', {}, ...items),
  );
  element.classList.add('check');
  return element;
}
