// Tells a model that a program sends from one that it only knows about, by the words around the id.

import { getOrCreate, Lines } from '../../text';
import { Blocks, LONGEST_LINE } from './blocks';
import type { Mention } from './mentions';
import { withoutComments } from './syntax';

export interface Use extends Mention {
  /** One of several that a user or the program picks from. */
  isListed: boolean;
}

/** What stands around an id, without its quotes. Names are split into words of lower case. */
interface Surroundings {
  before: string;
  after: string;
  /** What it is assigned to, or the element that holds it, if anything. */
  key: string;
  /** The lines that open the blocks around it, nearest first. The first is its own line, up to the id. */
  openers: string[];
  /** The line that closes the nearest of them. */
  closer: string;
  /** For an item of a plain list, the variable that holds the list, as it is written. */
  listName?: string;
}

/** So many models under one key are the records of a list, whatever holds them. */
const FEWEST_RECORDS = 4;

const COMPARED_BEFORE = /(?:[=!]=|<>|\b(?:case|when|is|in|eq|ne|like)\b)\s*$|[\w\])]\[$|(?<!\|)\|\s*$/i;
/** Among the labels of a case, and not yet in what it does. */
const IN_CASE = /^\s*case\s(?:"[^"]*"|'[^']*'|[^"':>])*$/;
const COMPARED_AFTER = /^\s*(?:[=!]=|(?:not\s+)?in\s|\|(?!\|)|\.(?:equals|to_?lower|lower))/i;
const AS_KEY = /^\s*(?::|=>|->|=(?!=))/;
/** An open call or bracket that tests, looks up or counts. */
const TESTING =
  /\b(?:(?<!\bfor [\w ]{1,40})in|literal|includes|contains|has|index of|(?:starts?|ends?) ?with|has (?:prefix|suffix)|equals?(?: ignore case| fold)?|match(?:es)?|test|search|replace(?: all)?|assert\w*|for model|get encoding|from pretrained)\s*[([{]+[^()[\]{}]*$/;
const TESTED = /^[^([]*[\])](?: as const\))?\.(?:includes|contains|some|has|indexOf|include\?)/i;
const ASKS = /\bin\s|\.(?:includes|has|some|contains|startswith)\(/i;
const LABEL =
  /\b(?:label|title|display(?: name)?|description|desc|placeholder|text|examples?|alt|help|hint|tooltip|icon|logo|class(?: name)?|tags?|family|prefix|pattern|keywords?|(?<!model )type|group|category)$/;
/** What tables of facts about models are called. */
const TABLE = new RegExp(
  [
    /pric(?:e|es|ing)|costs?|context (?:windows?|lengths?|sizes?)/,
    /tokeni[sz]ers?|tiktoken|encodings?|(?:count|num|estimate|calculate) (?:\w+ )?tokens?|tokens? (?:count\w*|limits?|usage)/,
    /deprecated|retired|obsolete|unsupported|excluded?|(?:block|black|deny) ?list\w*/,
    /mocks?|fake|dummy|mod tests/,
  ]
    .map(({ source }) => `\\b(?:${source})\\b`)
    .join('|'),
);
/** A table, unless it names a function, which may well ask a model for such things. */
const SAMPLES = /\b(?:prefixes|patterns|keywords|examples)\b(?![\w ]*\()/;
/** In the name of a list, these say what its models can do, and not that they are on offer. */
const ABILITY =
  /\b(?:reasoning|thinking|vision|multimodal|legacy|only|no|not|non|with|without|that|capable|support(?:s|ing)?|(?:need|requir|reject)\w*)\b/;
const DEFAULT = /\b(?:default|fallback|getenv|environ|env)\b|(?:\|\||\?\?|\bor|:-)\s*$/;
/** Opens the variables of a container or a CI job, which YAML may write as a list. */
const VARIABLES = /\benv:\s*$/;
/** Such as `o1` or `ada`, which more often means something else. */
const WORD = /^[a-z\d]+$/;
const MODEL_KEY = /(?:model|llm|engine|deployment)(?: (?:name|id|choice))?$/;
/** Nothing but other items. */
const ITEMS = /^\s*(?:- |(?:["'`][^"'`]*["'`],\s*)*)$/;
const NAMED_LIST = /\b(\w+)\s*(?::[^=]*)?=\s*(?:new Set\S*|(?:frozen)?set\(|\[\]string)?[[({][^[({:]*$/;
const ON_OFFER = /\b(?:supported|available|allowed|valid|options|choices)\b/;
const OPENS_LIST =
  /\[\s*$|\[\][\w .*]*\{\s*$|\b(?:enum|alias(?:es)?|models|options|choices|list of|array of)\b[^()]*[:=({[]\s*$|^\s*- /;

/** The mentions that a program would send. `name` is the file's. */
export function usesAmong(mentions: Mention[], text: string, name: string): Use[] {
  if (TABLE.test(wordsOf(name))) return [];
  const code = withoutComments(text, name);
  const [lines, blocks] = [new Lines(code), new Blocks(code)];
  const isOnlyTested = testedNames(blocks.rows);
  const uses = mentions.flatMap((mention) => {
    const { line } = lines.positionAt(mention.start);
    const { start, end } = lines.spanOf(line);
    if (code[mention.start] === ' ' || end - start > LONGEST_LINE) return [];
    const around = surroundingsOf(code.slice(start, mention.start), code.slice(mention.end, end), blocks, line - 1);
    if (!around || isOnlyKnown(around) || isOnlyTested(around.listName)) return [];
    return { ...mention, key: around.key, standing: standingOf(mention, around) };
  });

  const idsByKey = new Map<string, Set<string>>();
  for (const { key, written } of uses) getOrCreate(idsByKey, key, () => new Set<string>()).add(written);
  const listed = new Set(
    uses.filter(({ standing, key }) => standing === 'item' || (!standing && idsByKey.get(key)!.size >= FEWEST_RECORDS)),
  );
  const hasList = listed.size >= FEWEST_RECORDS || new Set([...listed].map(({ written }) => written)).size > 1;
  const listsModels = [...listed].some(({ written }) => !WORD.test(written));
  return uses
    .filter(
      (use) =>
        !WORD.test(use.written) ||
        MODEL_KEY.test(use.key) ||
        (listsModels && listed.has(use) && /\d/.test(use.written)),
    )
    .map((use) => ({ ...use, isListed: hasList && listed.has(use) }));
}

const wordsOf = (code: string): string =>
  code.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_|(?<=\w)-(?=\w)/g, ' ').toLowerCase();

/** Undefined for an id that is quoted within a longer string, such as a message. */
function surroundingsOf(left: string, right: string, blocks: Blocks, row: number): Surroundings | undefined {
  const quote = /["'`]$/.exec(left)?.[0];
  const before = quote ? left.slice(0, -1) : left;
  if (quote && !right.startsWith(quote)) return undefined;
  // Between braces, a template holds code again.
  if (quote && isInString(before) && !/\{[^}]*(?:[=:(,[?]|\|\||\bor)\s*$/.test(before)) return undefined;
  const own = wordsOf(before);
  const openers = [before, ...blocks.openersOf(row)];
  // A type may stand between a name and its value.
  const key = /([a-z][a-z\d ]*?)(?:["'\]]*\s*(?::[\w[\] |.]+=|:=|=>|[:=])|>)[\s{]*$/.exec(own.slice(-100))?.[1] ?? '';
  const opening = ITEMS.test(before) ? (openers[1] ?? '') : before;
  return {
    before,
    after: right.slice(quote?.length),
    key,
    openers: openers.map(wordsOf),
    closer: blocks.closerOf(row),
    listName: NAMED_LIST.exec(opening)?.[1],
  };
}

const isInString = (before: string): boolean => /["'`]/.test(before.replace(/\\./g, '').replace(/(["'`]).*?\1/g, ''));

/** A key, a comparison, a type, a label, or part of a table of facts. */
function isOnlyKnown({ before, after, key, openers, closer, listName }: Surroundings): boolean {
  const isBranch = /(?<!\?)\?\s*$/.test(before);
  const isInKeyBrackets = /(?:^|[{,])\s*\[$/.test(before);
  if (AS_KEY.test(isInKeyBrackets ? after.replace(/^\]/, '') : after) && !isBranch) return true;
  if (COMPARED_BEFORE.test(before) || IN_CASE.test(before) || COMPARED_AFTER.test(after) || LABEL.test(key))
    return true;
  const [own = '', parent = ''] = openers;
  const isItem = ITEMS.test(before);
  if (ABILITY.test(wordsOf(listName ?? ''))) return true;
  if (TESTING.test(own) || TESTED.test(after) || (isItem && (TESTING.test(parent) || TESTED.test(closer)))) return true;
  return openers.some((line) => TABLE.test(line) || SAMPLES.test(line));
}

/** Whether a file does nothing with a list but ask what is in it. One that says what a user may choose does not count. */
function testedNames(rows: string[]): (name?: string) => boolean {
  const known = new Map<string, boolean>();
  const isOnlyTested = (name: string): boolean => {
    const [, ...others] = rows.filter((row) => row.length <= LONGEST_LINE && row.includes(name));
    const tests = (row: string): boolean => (/\bfor\b/.test(row) ? /\bany\(/.test(row) : ASKS.test(row));
    return others.length > 0 && others.every(tests) && !ON_OFFER.test(wordsOf(name));
  };
  return (name) => name !== undefined && getOrCreate(known, name, () => isOnlyTested(name));
}

/** A default is sent wherever it stands, and so is an argument outside a list. Undefined where nothing says. */
function standingOf({ written }: Mention, { before, key, openers }: Surroundings): 'direct' | 'item' | undefined {
  const [own = '', ...outer] = openers;
  if (/\[[^\]]*$/.test(before) || (ITEMS.test(before) && !/\($/.test(outer[0] ?? ''))) return 'item';
  if (DEFAULT.test(own) || /\bdefaults?\b.*\{\s*$/.test(outer[0] ?? '')) return 'direct';
  if (outer.slice(0, 2).some((line) => VARIABLES.test(line))) return 'direct';
  // As in an enumeration, where GPT_4 stands for "gpt-4".
  const isNamedAfterIt = key.split(' ').includes(written.split('-')[0]!) && /\d/.test(key);
  if (isNamedAfterIt || /^\s*- \w+:/.test(own) || outer.slice(0, 3).some((line) => OPENS_LIST.test(line)))
    return 'item';
  return /\([^)]*$/.test(before) || /\(\s*$/.test(outer[0] ?? '') ? 'direct' : undefined;
}
