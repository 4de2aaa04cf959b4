import { button, fromHtml, h, patchChildren } from './dom';
import { highlight } from './highlight';
import { act } from './host';
import type { Excerpt, RunView, Source } from './protocol';
import { runHeader } from './run';

/** One run's column of the Request, Reply or Events tab. The host sends its text only while the tab is open. */
export class SourceColumn {
  readonly element: HTMLElement;
  private readonly content = h('div', { class: 'content source' });

  constructor(run: number, view: RunView, source: Source) {
    const header = runHeader(view);
    header.append(button({ class: 'link' }, () => act({ type: 'open', run, source }), 'Open in editor'));
    this.element = h('section', { class: 'run', 'aria-label': view.model }, header, this.content);
  }

  show({ head, text, note }: Excerpt): void {
    const html = highlight(text, 'json');
    const code = h('code');
    for (const node of html ? fromHtml(html) : [text]) code.append(node);
    const parts = [
      head && h('pre', { class: 'head' }, head),
      text && h('pre', {}, code),
      note && h('p', { class: 'muted' }, note),
    ];
    patchChildren(
      this.content,
      parts.filter((part) => part instanceof Node),
    );
  }
}
