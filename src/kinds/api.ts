import type { WrittenObject } from '../json/edit';
import { asArray, asString, isObject, objectsIn, type Json, type JsonObject, type Path } from '../json/value';

/** Where one kind of request keeps what all kinds have. */
export interface Api {
  name: string;
  /** What follows the base URL. */
  path: string;
  inputField: string;
  /** Fields that stand for input which the server has stored. */
  storedInputFields: readonly string[];
  /** The names of the token limit. Of two that are set, the first counts. */
  limitFields: readonly string[];
  /** Of a function. */
  longestName: number;
  /** Takes a conversation with roles and tools, so other kinds can be migrated to it. */
  takesMessages: boolean;
  /** A schema with no "strict" may be made strict. */
  strictByDefault: boolean;
  /** A stream reports usage only if `stream_options.include_usage` asks for it. */
  usageIsOptIn: boolean;
  effortPath?: Path;
  formatPath?: Path;
  /** The way from a tool or a choice of this type to its members. */
  membersPath(type: string): Path;
  /** The item that answers a call with a text, where a text can. */
  resultFor(call: JsonObject, id: string, text: string): WrittenObject | undefined;
  /** Whether the input, or something stored, may bring tools that `tools` does not list. */
  hasToolsElsewhere(body: JsonObject): boolean;
  /** The body may hold anything anywhere, so what cannot be read is passed over. */
  read(body: JsonObject): Contents;
}

/** What a request holds, in the order of the file. */
export interface Contents {
  items: Item[];
  parts: Part[];
  calls: Call[];
  /** Each place that holds the id of a call, in the call or in its result. */
  callIds: { id: string; path: Path }[];
  tools: Tool[];
  /** The object that holds the name and the schema of a `json_schema` output format. */
  format?: { format: JsonObject; path: Path };
}

/** A chat message, or an item of a Responses input. */
export interface Item {
  item: JsonObject;
  index: number;
  path: Path;
}

export type Medium = 'image' | 'audio' | 'file';

/** One piece of a message's content, or of a tool's result. */
export interface Part {
  part: JsonObject;
  path: Path;
  /** "tool" for any tool's result. */
  role: string | undefined;
  media?: Media;
}

export interface Media {
  medium: Medium;
  /** The way from the part to the object that holds its source. */
  within: Path;
  /** The members that can be its source. The first is the one for inline data. */
  sources: readonly string[];
}

/** The object that holds the name and the arguments of an earlier function call. */
export interface Call {
  call: JsonObject;
  path: Path;
}

export interface Tool {
  type: string | undefined;
  path: Path;
  /** Holds the name and the parameters. */
  definition: JsonObject;
  definitionPath: Path;
  /** The array that the tool is in. */
  list: Json | undefined;
}

export const noContents = (): Contents => ({ items: [], parts: [], calls: [], callIds: [], tools: [] });

export function itemsIn(body: JsonObject, field: string): Item[] {
  return objectsIn(body[field]).map(([index, item]) => ({ item, index, path: [field, index] }));
}

export function addParts(
  parts: Part[],
  { item, path }: Item,
  field: string,
  media: ReadonlyMap<unknown, Media>,
  role = asString(item.role),
): void {
  asArray(item[field]).forEach((part, index) => {
    if (isObject(part)) parts.push({ part, path: [...path, field, index], role, media: media.get(part.type) });
  });
}

export const sinceUserSpoke = (items: Item[]): Item[] =>
  items.slice(items.findLastIndex(({ item }) => item.role === 'user') + 1);
