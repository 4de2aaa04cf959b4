import { isObject, type Json, type JsonObject, type Path } from './value';

type Found<Entry> = (entry: Entry, value: Json, path: Path) => void;

/**
 * Entries filed under places in a JSON value. A place is written `messages[].content[].type`. `[user]` stands for the
 * items that have that role or type, and `*` for any member.
 */
export class Places<Entry> {
  private entries: readonly Entry[] = [];
  private members: Map<unknown, Places<Entry>> | undefined;
  private items: Map<unknown, Places<Entry>> | undefined;
  private anyMember: Places<Entry> | undefined;
  private anyItem: Places<Entry> | undefined;

  /** Starts with the entries of `base`, which stays as it is. They share each branch that nothing is added to. */
  constructor(base?: Places<Entry>) {
    if (!base) return;
    this.entries = base.entries;
    this.members = base.members && new Map(base.members);
    this.items = base.items && new Map(base.items);
    this.anyMember = base.anyMember;
    this.anyItem = base.anyItem;
  }

  add(place: string, entry: Entry): this {
    const step = /^\.?(?:([^.[]+)|\[(.*?)\])/.exec(place);
    if (!step) {
      this.entries = this.entries.concat([entry]);
      return this;
    }
    const grown = (branch: Places<Entry> | undefined) => new Places(branch).add(place.slice(step[0].length), entry);
    const { 1: key, 2: selector } = step;
    if (key === '*') this.anyMember = grown(this.anyMember);
    else if (key !== undefined) (this.members ??= new Map()).set(key, grown(this.members.get(key)));
    else if (selector) (this.items ??= new Map()).set(selector, grown(this.items.get(selector)));
    else this.anyItem = grown(this.anyItem);
    return this;
  }

  /** Calls back for each entry whose place the value has. It goes only where an entry lies, and reuses `path`. */
  visit(value: Json | undefined, found: Found<Entry>, path: Path[number][] = []): void {
    if (value === undefined) return;
    for (const entry of this.entries) found(entry, value, path);
    if (typeof value !== 'object' || value === null) return;
    if (Array.isArray(value)) {
      if (!this.items && !this.anyItem) return;
      for (let index = 0; index < value.length; index += 1) this.enter(index, value[index], found, path);
    } else if (this.members ?? this.anyMember) {
      for (const key in value) this.enter(key, value[key], found, path);
    }
  }

  private enter(step: string | number, inner: Json | undefined, found: Found<Entry>, path: Path[number][]): void {
    for (const branch of this.branches(step, inner)) {
      path.push(step);
      branch.visit(inner, found, path);
      path.pop();
    }
  }

  /** The entries for one path, which need not exist in the value. */
  at(path: Path, value?: Json): Entry[] {
    const entries: Entry[] = [];
    for (const branch of this.reach(path, value)) entries.push(...branch.entries);
    return entries;
  }

  /** The names of the members under which something is filed, in the object at a path. */
  keysAt(path: Path, value?: Json): string[] {
    return this.reach(path, value).flatMap(({ members }) => [...(members?.keys() ?? [])] as string[]);
  }

  private reach(path: Path, value: Json | undefined, depth = 0, reached: Places<Entry>[] = []): Places<Entry>[] {
    const step = path[depth];
    if (step === undefined) reached.push(this);
    else {
      const inner = (value as JsonObject | undefined)?.[step];
      for (const branch of this.branches(step, inner)) branch.reach(path, inner, depth + 1, reached);
    }
    return reached;
  }

  private branches(step: string | number, inner: Json | undefined): Places<Entry>[] {
    const isMember = typeof step === 'string';
    const any = isMember ? this.anyMember : this.anyItem;
    const item = !isMember && this.items && isObject(inner) ? inner : undefined;
    const named = isMember ? this.members?.get(step) : item && this.items!.get(item.role);
    const typed = item && this.items!.get(item.type);
    const branches = any ? (named ? [any, named] : [any]) : named ? [named] : [];
    if (typed) branches.push(typed);
    return branches;
  }
}

/** The place that a path is an instance of. */
export const placeOf = (path: Path): string =>
  path.map((step, at) => (typeof step === 'number' ? '[]' : at === 0 ? step : `.${step}`)).join('');
