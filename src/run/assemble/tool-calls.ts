import { asNumber, asObject, type JsonObject } from '../../json/value';
import { asText, callIn } from '../parts';
import { continued, merge } from './merge';

/** The tool calls of one chat choice, put together from their pieces. */
export class ToolCalls {
  readonly list: JsonObject[] = [];
  /** A call's place in the list, by its index and by its id. */
  private readonly places = new Map<number | string, number>();
  private last: number | undefined;

  /** Returns the place of the call that the piece belongs to. */
  add({ index, ...piece }: JsonObject): number {
    const place = this.placeOf(asNumber(index), piece) ?? this.list.push(emptyCall(piece)) - 1;
    const { id, name } = callIn(piece);
    if (typeof index === 'number') this.places.set(index, place);
    if (id) this.places.set(id, place);

    const call = asObject(piece.function);
    if (call?.arguments != null) call.arguments = asText(call.arguments);
    if (call && name) call.name = continued(callIn(this.list[place]!).name, name);
    merge(this.list[place]!, piece);
    return (this.last = place);
  }

  /** By index, else by id, else the last call. Some servers send whole calls with no index, or all with index 0. */
  private placeOf(index: number | undefined, piece: JsonObject): number | undefined {
    const { id, name, arguments: written } = callIn(piece);
    const place = index === undefined ? ((id ? this.places.get(id) : undefined) ?? this.last) : this.places.get(index);
    if (place === undefined) return undefined;
    const held = callIn(this.list[place]!);
    if (id && held.id && id !== held.id) return name || index === undefined ? this.places.get(id) : place;
    if (id || !name || !held.name) return place;
    const startsAnew =
      name === held.name
        ? held.arguments.endsWith('}') && written.startsWith('{')
        : held.arguments !== '' || index === undefined;
    return startsAnew ? undefined : place;
  }
}

function emptyCall({ custom }: JsonObject): JsonObject {
  return custom
    ? { id: '', type: 'custom', custom: { name: '', input: '' } }
    : { id: '', type: 'function', function: { name: '', arguments: '' } };
}
