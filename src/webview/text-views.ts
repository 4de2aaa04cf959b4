import { fromHtml, h, patchChildren } from './dom';
import { indentJson } from './indent';
import { codeBlock, definesLinks, MarkdownStream, renderMarkdown } from './markdown';
import { keepingSelection } from './selection';

/** One way to show a text that only ever grows. */
export interface TextView {
  readonly element: HTMLElement;
  show(text: string, complete: boolean): void;
}

export function markdownView(): TextView {
  const element = h('div', { class: 'markdown' });
  const stream = new MarkdownStream();
  let shown = 0;
  let settledNodes = 0;
  let whole = false;
  return {
    element,
    show(text, complete) {
      if (whole) return;
      whole = complete && definesLinks(text);
      if (whole) return keepingSelection(element, () => patchChildren(element, fromHtml(renderMarkdown(text))));
      if (text.length === shown) return;
      const { settled, open } = stream.append(text.slice(shown));
      const nodes = fromHtml(settled);
      keepingSelection(element, () => patchChildren(element, [...nodes, ...fromHtml(open)], settledNodes));
      settledNodes += nodes.length;
      shown = text.length;
    },
  };
}

export function jsonView(): TextView {
  const element = h('div');
  let shown = 0;
  return {
    element,
    show(text) {
      if (text.length === shown) return;
      keepingSelection(element, () => patchChildren(element, fromHtml(codeBlock(indentJson(text), 'json'))));
      shown = text.length;
    },
  };
}

/** The text as it came, between the request's own text where it has some. */
export function plainView(before = '', after = ''): TextView {
  const answer = new Text();
  const given = (text: string) => text && h('span', { class: 'given' }, text);
  const made = h(before || after ? 'ins' : 'span', {}, answer);
  return {
    element: h('div', { class: 'plain' }, given(before), made, given(after)),
    show(text) {
      if (text.length > answer.length) answer.appendData(text.slice(answer.length));
    },
  };
}
