import type { AnswerUpdate } from '../run/types';
import { button, h } from './dom';
import { act, copy, remember, state, type Mode } from './host';
import { icon } from './icons';
import { checkNotice, notice } from './notices';
import type { ChoiceEnding, Ending, Shape } from './protocol';
import { hasSelectionIn } from './selection';
import { jsonView, markdownView, plainView, type TextView } from './text-views';
import { tokensView } from './tokens';

type UpdateOf<Type> = Extract<AnswerUpdate, { type: Type }>;

/** One answer. `take` only notes what arrives; `draw` brings the page up to date with it. */
export class ChoiceView {
  private readonly text = { text: '', reasoning: '', refusal: '' };
  private readonly calls = new Map<number, CallView>();
  private readonly steps = new Map<number, HTMLElement>();
  private readonly views = new Map<Mode, TextView>();
  private readonly thoughts = markdownView();
  private ended: { details: ChoiceEnding | undefined } | undefined;

  readonly heading = h('h3', { hidden: true });
  private readonly summary = h('summary', {}, 'Reasoning');
  private readonly fold = h('details', { class: 'reasoning', hidden: true }, this.summary, this.thoughts.element);
  private readonly stepList = h('ul', { class: 'steps', 'aria-label': 'Tool steps' });
  private readonly body = h('div', { class: 'body' });
  private readonly refusal = plainView();
  private readonly refused = notice('warning', h('strong', {}, 'The model refused.'), this.refusal.element);
  private readonly callList = h('div', { class: 'calls' });
  private readonly citations = h('ol', { class: 'citations', 'aria-label': 'Citations' });
  readonly element = h(
    'article',
    { class: 'choice' },
    ...[this.heading, this.fold, this.stepList, this.body, this.refused, this.callList, this.citations],
  );

  constructor(
    private readonly run: number,
    private readonly choice: number,
    private readonly shape: Shape,
  ) {
    this.heading.textContent = `Choice ${choice + 1}`;
    this.summary.addEventListener('click', () => remember({ folds: { ...state.folds, [this.key]: !this.fold.open } }));
  }

  take(update: AnswerUpdate): void {
    if (update.type === 'tool-call') return this.takeCall(update);
    if (update.type === 'step') return this.takeStep(update);
    if (update.type === 'citation') return this.takeCitation(update);
    this.text[update.type] += update.text;
  }

  end({ choices, result, byId }: Ending): void {
    const details = choices.find(({ choice }) => choice === this.choice);
    this.ended = { details };
    const reason = result.finishReasons[this.choice];
    if (reason) this.heading.append(h('span', { class: 'muted' }, reason));
    if (details?.check) this.body.after(checkNotice(details.check));
    details?.callChecks.forEach((check, call) => check && this.calls.get(call)?.element.append(checkNotice(check)));

    const hasCalls = result.outcome === 'completed' && this.calls.size > 0;
    if (this.text.text || this.text.refusal || hasCalls) this.element.append(this.actions(byId));
  }

  draw(): void {
    const { text, reasoning, refusal } = this.text;
    const complete = this.ended !== undefined;

    this.fold.hidden = reasoning === '';
    this.thoughts.show(reasoning, complete);
    // Open until there is something else to read, unless the user is reading it.
    const answered = text !== '' || refusal !== '' || this.calls.size > 0;
    this.fold.open = state.folds[this.key] ?? (!answered || (this.fold.open && hasSelectionIn(this.fold)));

    const view = this.viewFor(state.mode);
    if (view.element.parentNode !== this.body) this.body.replaceChildren(view.element);
    this.body.hidden = text === '' && this.shape.type !== 'completion';
    view.show(text, complete);

    this.refused.hidden = refusal === '';
    this.refusal.show(refusal, complete);
    for (const call of this.calls.values()) call.view.show(call.arguments, complete);
  }

  private get key(): string {
    return `${this.run}/${this.choice}`;
  }

  private viewFor(wanted: Mode): TextView {
    const mode = wanted === 'tokens' && !this.ended?.details?.tokens.length ? 'formatted' : wanted;
    if (!this.views.has(mode)) this.views.set(mode, this.makeView(mode));
    return this.views.get(mode)!;
  }

  private makeView(mode: Mode): TextView {
    const { shape } = this;
    if (mode === 'raw') return plainView();
    if (mode === 'tokens') {
      const { tokens, tokensLeftOut } = this.ended!.details!;
      return { element: tokensView(tokens, tokensLeftOut), show: () => {} };
    }
    if (shape.type !== 'completion') return shape.type === 'json' ? jsonView() : markdownView();
    return plainView(shape.prompts[Math.floor(this.choice / shape.perPrompt)], shape.suffix);
  }

  private takeCall(update: UpdateOf<'tool-call'>): void {
    const call = this.calls.get(update.call) ?? callView(this.callList);
    this.calls.set(update.call, call);
    if (update.name) call.name.textContent = update.name;
    if (update.id) call.id.textContent = update.id;
    call.arguments += update.arguments;
  }

  private takeStep({ step, tool, status, detail }: UpdateOf<'step'>): void {
    const item = this.steps.get(step) ?? this.stepList.appendChild(h('li'));
    this.steps.set(step, item);
    const words = (name: string) => name.replaceAll('_', ' ');
    item.replaceChildren(
      icon('step'),
      h('strong', {}, words(tool)),
      h('span', { class: 'detail' }, detail),
      h('span', { class: 'muted' }, status && words(status)),
    );
  }

  private takeCitation({ title, url }: UpdateOf<'citation'>): void {
    const link = URL.parse(url ?? '');
    const isWeb = link && /^https?:$/.test(link.protocol);
    const content = isWeb
      ? [
          h('a', { href: link.href, title: link.href }, title || link.href),
          ' ',
          h('span', { class: 'muted' }, link.host),
        ]
      : [[title, url].filter(Boolean).join(' ')];
    const item = h('li', {}, ...content);
    if (![...this.citations.children].some((other) => other.isEqualNode(item))) this.citations.append(item);
  }

  private actions(byId: boolean): HTMLElement {
    const { run, choice } = this;
    const go = (byId: boolean) => () => act({ type: 'continue', run, choice, byId });
    const title = this.shape.type === 'completion' ? 'Add this text to the prompt' : 'Add this answer to the file';
    const text = this.text.text || this.text.refusal;
    const copier: HTMLElement = button({ class: 'copy', 'aria-label': 'Copy answer' }, () => copy(text, copier));
    return h(
      'div',
      { class: 'actions' },
      button({ class: 'primary', title }, go(false), icon('continue'), 'Continue'),
      byId && button({ title: 'Set previous_response_id, and keep only the new input' }, go(true), 'Continue by ID'),
      text && copier,
    );
  }
}

type CallView = ReturnType<typeof callView>;

function callView(list: HTMLElement) {
  const [name, id, view] = [h('code'), h('span', { class: 'muted' }), jsonView()];
  const header = h('header', {}, icon('call'), name, id);
  const element = list.appendChild(
    h('div', { class: 'call', role: 'group', 'aria-label': 'Tool call' }, header, view.element),
  );
  return { element, name, id, view, arguments: '' };
}
