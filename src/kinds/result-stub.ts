import { asObject, asString, valueAt, type Json, type Path } from '../json/value';

const STUB = 'TODO: the result of ';

/** What stands for a tool's result until the user writes it. Servers refuse an empty one. */
export const stubFor = (tool: string): string => STUB + tool;

/** The path, within a message or a tool's result, of what the user writes. */
export function placeToType(item: Json | undefined): Path {
  const places = [['output', 0, 'stdout'], ['output', 'file_id'], ['output'], ['approve'], ['tools'], ['content']];
  return places.find((place) => valueAt(item, place) !== undefined) ?? [];
}

/** Whether an item is a tool's result that is still a stub. */
export function isStub(item: Json | undefined): boolean {
  const { role } = asObject(item) ?? {};
  const isResult = role === undefined || role === 'tool' || role === 'function';
  return isResult && Boolean(asString(valueAt(item, placeToType(item)))?.startsWith(STUB));
}
