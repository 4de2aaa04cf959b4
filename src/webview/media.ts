import { button, h } from './dom';
import { webLink } from './notices';
import type { MediaView } from './protocol';

/** An image or a player, with what it is and a way to save it. */
export function mediaFigure({ medium, label, dataUrl, address }: MediaView, save: () => void): HTMLElement {
  if (address !== undefined) {
    return h('figure', {}, h('figcaption', {}, h('span', { class: 'muted' }, label), webLink(address) ?? address));
  }
  const words = h('span', { class: 'muted' }, dataUrl ? label : `${label}. This type is not shown.`);
  const content =
    dataUrl && (medium === 'image' ? h('img', { alt: 'Image from the model' }) : h('audio', { controls: true }));
  if (content) {
    content.addEventListener('error', () => {
      content.remove();
      words.textContent = `${label}. Its data cannot be read here.`;
    });
    content.src = dataUrl;
  }
  const saveButton = button({ class: 'link', 'aria-label': `Save ${medium}` }, save, 'Save…');
  return h('figure', {}, content, h('figcaption', {}, words, saveButton));
}
