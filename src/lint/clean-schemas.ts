import type { Profile } from '../providers/profile';
import type { Request } from './request';

const MOST_CHARACTERS = 4_000_000;

/** The requests of one program repeat its tools. This remembers the schemas in which the rules found nothing. */
export class CleanSchemas {
  private readonly profiles = new Map<string, Profile[]>();
  private characters = 0;

  /** Calls `isClean`, unless that has passed the same schemas under the same profile. */
  check({ schemas, strictSchemas, profile }: Request, isClean: () => boolean): void {
    const held = new Set(strictSchemas);
    const key = JSON.stringify(schemas.map((one) => [one.use, { strict: one.strict }, held.has(one), one.root]));
    const known = this.profiles.get(key);
    if (known?.includes(profile) || !isClean()) return;
    if (known) known.push(profile);
    else this.profiles.set(key, [profile]);
    if ((this.characters += key.length) <= MOST_CHARACTERS) return;
    this.profiles.clear();
    this.characters = 0;
  }
}
