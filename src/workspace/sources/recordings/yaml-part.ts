import type { MappingEvent, ScalarEvent, SequenceEvent } from 'js-yaml';
import { EVENT_ID, getScalarValue, SCALAR_STYLE } from 'js-yaml';
import type { Span } from '../../../text/lines';
import type { Excerpt } from '../entry';
import { fromBase64, Unreadable, type Body, type Part } from './part';
import { stringMap } from './string-map';
import { eventsIn, MAX_DEPTH } from './yaml-events';

/** How much longer than its YAML a body may grow through aliases. */
const MAX_GROWTH = 10;
/** Recorders write YAML 1.1, where `1e3` is a string. They quote each string that would be read as something else. */
const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+(?:[eE][-+]\d+)?)?$/;
const WORD = /^(?:[Tt]rue|TRUE|[Ff]alse|FALSE|[Nn]ull|NULL)$/;

/**
 * `yaml` is the excerpt's text, with spaces for what belongs to a value around it. Undefined if an alias names an anchor
 * that is not in the text. Tags construct nothing, and aliases copy nothing.
 */
export function parseYaml(source: Excerpt, yaml: string): Part | undefined {
  const anchors = new Map<string, YamlPart>();
  const open: YamlPart[] = [];
  const anchorOf = (event: { anchorStart: number; anchorEnd: number }): string =>
    source.text.slice(event.anchorStart, event.anchorEnd);

  for (const event of eventsIn(yaml)) {
    if (event.type === EVENT_ID.DOCUMENT) continue;
    if (event.type === EVENT_ID.MAPPING || event.type === EVENT_ID.SEQUENCE) {
      open.push(new YamlPart(source, event));
      continue;
    }
    let part: YamlPart | undefined;
    if (event.type === EVENT_ID.ALIAS) part = anchors.get(anchorOf(event));
    else {
      // An anchor counts only once its value is whole, so that no value holds itself.
      part = event.type === EVENT_ID.SCALAR ? new YamlPart(source, event) : open.pop();
      if (part && part.event.anchorStart >= 0) anchors.set(anchorOf(part.event), part);
    }
    if (!part || open.length === 0) return part;
    open.at(-1)!.children.push(part);
  }
  return undefined;
}

class YamlPart implements Part {
  /** Of a mapping, its keys and values in turn. */
  readonly children: YamlPart[] = [];

  constructor(
    private readonly source: Excerpt,
    readonly event: ScalarEvent | MappingEvent | SequenceEvent,
  ) {}

  get(key: string): YamlPart | undefined {
    if (this.event.type !== EVENT_ID.MAPPING) return undefined;
    const value = this.children.find((_, index) => index % 2 === 1 && this.children[index - 1]!.scalar() === key);
    return value?.literal() === 'null' ? undefined : value;
  }

  items(): YamlPart[] {
    return this.event.type === EVENT_ID.SEQUENCE ? this.children : [];
  }

  scalar(): string | undefined {
    return this.event.type === EVENT_ID.SCALAR ? getScalarValue(this.source.text, this.event) : undefined;
  }

  body(): Body {
    const { event, source } = this;
    if (event.type !== EVENT_ID.SCALAR) return this.toJson();
    const text = this.scalar()!;
    const { style } = event;
    const escaping =
      style === SCALAR_STYLE.DOUBLE_QUOTED ? 'backslash' : style === SCALAR_STYLE.SINGLE_QUOTED ? 'quote' : 'none';
    const body = { text, excerpt: source, locate: stringMap(source.text, event.valueStart, escaping, text) };
    return source.text.slice(event.tagStart, event.tagEnd).endsWith('binary') ? fromBase64(body) : body;
  }

  private toJson(): Body {
    const limit = MAX_GROWTH * this.source.text.length;
    const starts: number[] = [];
    const parts: YamlPart[] = [];
    let text = '';
    const write = (part: YamlPart, depth: number, isKey: boolean): void => {
      if (text.length > limit || depth > MAX_DEPTH) throw new Unreadable();
      starts.push(text.length);
      parts.push(part);
      if (part.event.type === EVENT_ID.SCALAR) {
        text += (isKey ? undefined : part.literal()) ?? quoted(part.scalar()!, part.event);
        return;
      }
      const isMapping = part.event.type === EVENT_ID.MAPPING;
      text += isMapping ? '{' : '[';
      part.children.forEach((child, index) => {
        if (index > 0) text += isMapping && index % 2 === 1 ? ':' : ',';
        write(child, depth + 1, isMapping && index % 2 === 0);
      });
      text += isMapping ? '}' : ']';
    };
    write(this, 0, false);
    const locate = (span: Span): Span => parts[starts.findLastIndex((start) => start <= span.start)]!.span(this);
    return { text, excerpt: this.source, locate };
  }

  /** The JSON of a scalar that is not a string. */
  private literal(): string | undefined {
    const { event } = this;
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN) return undefined;
    if (this.source.text.slice(event.tagStart, event.tagEnd).endsWith('str')) return undefined;
    const text = this.scalar()!;
    if (text === '' || text === '~') return 'null';
    return WORD.test(text) ? text.toLowerCase() : NUMBER.test(text) ? text : undefined;
  }

  /** An empty value has no place of its own. */
  private span(fallback: YamlPart): Span {
    const { event } = this;
    if (event.type !== EVENT_ID.SCALAR) return { start: event.start, end: event.start + 1 };
    return event.valueStart < 0 ? fallback.span(this) : { start: event.valueStart, end: event.valueEnd };
  }
}

/** For an image, JSON.stringify takes many times as long as finding that there is nothing to escape. */
function quoted(text: string, { fast: isOneLine }: ScalarEvent): string {
  // The parser lets no other control character through.
  const isPlain = isOneLine && !text.includes('"') && !text.includes('\\') && !text.includes('\t');
  return isPlain ? `"${text}"` : JSON.stringify(text);
}
