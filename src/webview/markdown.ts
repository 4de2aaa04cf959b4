import markdownIt, { type Token } from 'markdown-it';
import { highlight } from './highlight';

// Without `html`, tags in the model's text are shown as text.
const markdown = markdownIt({ html: false, linkify: true, breaks: true });
const { escapeHtml, unescapeAll } = markdown.utils;
const { rules } = markdown.renderer;

markdown.validateLink = (url) => /^(https?:\/\/|mailto:)/i.test(url);
// Else `main.py` would be a link to Paraguay.
markdown.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

rules.fence = rules.code_block = (tokens, index) => {
  const { content, info } = tokens[index]!;
  return codeBlock(content.replace(/\n$/, ''), unescapeAll(info).trim().split(/\s/)[0]!);
};

// A link shows where it really goes, whatever title the model gave it.
rules.link_open = (tokens, index) => linkTo(tokens[index]!.attrGet('href'));

// Fetching an image would tell its host, through the URL, whatever the model chose to put there.
rules.image = (tokens, index) => {
  const image = tokens[index]!;
  return `${linkTo(image.attrGet('src'))}[image${image.content && `: ${escapeHtml(image.content)}`}]</a>`;
};

// The content security policy allows no `style` attributes.
rules.th_open = rules.td_open = (tokens, index) => {
  const cell = tokens[index]!;
  const side = /center|right/.exec(String(cell.attrGet('style')));
  return `<${cell.tag}${side ? ` class="${side[0]}"` : ''}>`;
};

function linkTo(url: unknown): string {
  const escaped = escapeHtml(String(url));
  return `<a href="${escaped}" title="${escaped}">`;
}

export function codeBlock(code: string, language: string): string {
  const name = `<span class="language" data-name="${escapeHtml(language)}"></span>`;
  const copy = '<button type="button" class="copy-code" aria-label="Copy code"></button>';
  const html = highlight(code, language) ?? escapeHtml(code);
  return `<div class="code"><div class="code-bar">${name}${copy}</div><pre><code>${html}</code></pre></div>`;
}

export interface Rendered {
  /** HTML to follow all that was settled before. No later text can change it. */
  settled: string;
  /** HTML to take the place of the last open part. */
  open: string;
}

/** Renders a growing text, parsing again only from the last block that more text could still change. */
export class MarkdownStream {
  private pending = '';
  private endsInReturn = false;

  append(text: string): Rendered {
    const fresh = this.endsInReturn ? text.replace(/^\n/, '') : text;
    if (text) this.endsInReturn = text.endsWith('\r');
    this.pending += fresh.replace(/\r\n?/g, '\n');

    const tokens = markdown.parse(this.pending, {});
    const lines = this.pending.split('\n');
    // A block's first two lines decide whether it is one of its own: "2" may become an item of the list above it.
    const cut = tokens.findLastIndex(({ level, map }) => level === 0 && map && map[0] + 2 < lines.length);
    if (cut > 0) this.pending = lines.slice(tokens[cut]!.map![0]).join('\n');
    const render = (part: Token[]) => markdown.renderer.render(part, markdown.options, {});
    return { settled: render(tokens.slice(0, Math.max(cut, 0))), open: render(tokens.slice(Math.max(cut, 0))) };
  }
}

export const renderMarkdown = (text: string): string => markdown.render(text);

/** Whether a text may define a link that an earlier block uses, which only rendering it whole resolves. */
export const definesLinks = (text: string): boolean => text.includes(']:');
