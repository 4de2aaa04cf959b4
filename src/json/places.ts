import { isObject, type Json, type JsonObject, type Path } from './value';

/**
 * Entries filed under places in a JSON value. A place is written `messages[].content[].type`. `[user]` stands for the
 * items that have that role or type, and `*` for any member.
 */
export class Places<Entry> {
  private readonly entries: Entry[] = [];
  private readonly members = new Map<unknown, Places<Entry>>();
  private readonly items = new Map<unknown, Places<Entry>>();

  add(place: string, entry: Entry): this {
    const [, key, selector, rest = ''] = /^\.?(?:([^.[]+)|\[(.*?)\])(.*)/.exec(place) ?? [];
    if (key === undefined && selector === undefined) this.entries.push(entry);
    else {
      const [branches, name] = key === undefined ? [this.items, selector || '*'] : [this.members, key];
      branches.set(name, (branches.get(name) ?? new Places<Entry>()).add(rest, entry));
    }
    return this;
  }

  /** Calls back for each entry whose place the value has. It goes only where an entry lies, and reuses `path`. */
  visit(
    value: Json | undefined,
    found: (entry: Entry, value: Json, path: Path) => void,
    path: Path[number][] = [],
  ): void {
    if (value === undefined) return;
    for (const entry of this.entries) found(entry, value, path);
    const enter = (step: string | number, inner: Json | undefined): void => {
      path.push(step);
      for (const branch of this.branches(step, inner)) branch.visit(inner, found, path);
      path.pop();
    };
    if (Array.isArray(value) && this.items.size > 0) value.forEach((item, index) => enter(index, item));
    else if (isObject(value) && this.members.size > 0) for (const key in value) enter(key, value[key]);
  }

  /** The entries for one path, which need not exist in the value. */
  at([step, ...rest]: Path, value?: Json): Entry[] {
    if (step === undefined) return this.entries;
    const inner = (value as JsonObject | undefined)?.[step];
    return this.branches(step, inner).flatMap((branch) => branch.at(rest, inner));
  }

  /** The names of the members under which something is filed, in the object at a path. */
  keysAt([step, ...rest]: Path, value?: Json): string[] {
    if (step === undefined) return [...this.members.keys()].filter((key) => key !== '*') as string[];
    const inner = (value as JsonObject | undefined)?.[step];
    return this.branches(step, inner).flatMap((branch) => branch.keysAt(rest, inner));
  }

  private branches(step: string | number, inner: Json | undefined): Places<Entry>[] {
    const { members, items } = this;
    const branches =
      typeof step === 'string'
        ? [members.get('*'), members.get(step)]
        : isObject(inner)
          ? [items.get('*'), items.get(inner.role), items.get(inner.type)]
          : [items.get('*')];
    return branches.filter((branch) => branch !== undefined);
  }
}

/** The place that a path is an instance of. */
export const placeOf = (path: Path): string =>
  path.map((step, at) => (typeof step === 'number' ? '[]' : at === 0 ? step : `.${step}`)).join('');
