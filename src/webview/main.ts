import { copy, post } from './host';
import { Page } from './page';
import type { ToPage } from './protocol';

const page = new Page(document.body);
addEventListener('message', ({ data }: MessageEvent<ToPage>) => page.receive(data));

// Code blocks are made as HTML, so their buttons have no listeners of their own.
addEventListener('click', ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.matches('.copy-code')) return;
  copy(target.closest('.code')!.querySelector('code')!.textContent, target);
});

post({ type: 'ready' });
