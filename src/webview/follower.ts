import { remember, state } from './host';

/** Keeps the end of a growing page in view until the user scrolls up, and again once they scroll back to it. */
export class Follower {
  private lastTop = 0;
  private pressed = false;

  constructor(private readonly scroller: HTMLElement) {
    scroller.addEventListener('scroll', () => this.noteScroll());
    // An image, a formula or a long list gets its height after it is drawn.
    for (const type of ['load', 'contentvisibilityautostatechange']) {
      scroller.addEventListener(type, () => this.around(() => {}), true);
    }
    // Text must not move from under a pointer that is selecting it.
    scroller.addEventListener('pointerdown', () => (this.pressed = true));
    addEventListener('pointermove', ({ buttons }) => (this.pressed &&= buttons > 0));
    for (const type of ['pointerup', 'pointercancel', 'blur']) addEventListener(type, () => (this.pressed = false));
  }

  get following(): boolean {
    return state.scrollTop === undefined;
  }

  around(change: () => void): void {
    // A scroll's event comes a frame late, and must not be overtaken.
    this.noteScroll();
    change();
    if (this.following && !this.pressed) this.scroller.scrollTop = this.scroller.scrollHeight;
    this.lastTop = this.scroller.scrollTop;
  }

  /** Goes back to where the user was, in a page that is new or was out of sight. */
  restore(): void {
    this.scroller.scrollTop = state.scrollTop ?? this.scroller.scrollHeight;
    this.lastTop = this.scroller.scrollTop;
  }

  private noteScroll(): void {
    const { scrollTop, scrollHeight, clientHeight, hidden } = this.scroller;
    if (hidden || scrollTop === this.lastTop) return;
    const atEnd = scrollHeight - scrollTop - clientHeight < 2;
    if (atEnd) remember({ scrollTop: undefined });
    else if (scrollTop < this.lastTop || !this.following) remember({ scrollTop });
    this.lastTop = scrollTop;
  }
}
