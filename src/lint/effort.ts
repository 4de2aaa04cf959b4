import { EFFORTS, type Effort } from '../providers/models';
import { set } from '../request/edit';
import { asString, isObject, objectsIn, valueAt, type JsonObject, type Path } from '../request/json';
import type { Kind } from '../request/kind';
import { setting } from './mends';
import type { Fix, Request } from './rule';

export const effortPath = (kind: Kind): Path => (kind === 'responses' ? ['reasoning', 'effort'] : ['reasoning_effort']);

export const writtenEffort = ({ kind, body }: Request): string | undefined => asString(valueAt(body, effortPath(kind)));

/** The efforts that the model takes in this kind of request; absent when unknown. */
export function effortsOf({ kind, model }: Request): readonly Effort[] | undefined {
  if (kind === 'completion') return [];
  return kind === 'chat' && model?.vendor === 'openai' ? model.efforts?.filter((one) => one !== 'max') : model?.efforts;
}

/** Whether the model will reason on this request; absent when that cannot be told. */
export function reasons(request: Request): boolean | undefined {
  const { body, model, provider } = request;
  if ((model?.vendor ?? provider.id) === 'deepseek') return isThinking(request);
  const efforts = effortsOf(request);
  if (efforts?.length === 0) return false;
  if (efforts && !efforts.includes('none')) return true;
  // An item of the input can change the effort.
  if (objectsIn(body.input).some(([, item]) => item.type === 'configuration_update')) return undefined;
  // An effort in the wrong place is a mistake of its own, and the default is not what the author means.
  const misplaced = body.reasoning_effort ?? valueAt(body, ['reasoning', 'effort']) ?? asString(body.reasoning);
  const effort = writtenEffort(request) ?? (misplaced == null ? model?.defaultEffort : undefined);
  return effort === undefined ? undefined : effort !== 'none';
}

/** DeepSeek thinks unless told otherwise, and in chat `thinking` overrides the effort. */
export function isThinking(request: Request): boolean {
  const { kind, body, model } = request;
  if (kind === 'completion') return false;
  const type = kind === 'chat' ? valueAt(body, ['thinking', 'type']) : undefined;
  return type == null ? (writtenEffort(request) ?? model?.defaultEffort) !== 'none' : type !== 'disabled';
}

/** The effort on offer that is closest to the one wanted. A tie goes to the higher, so that some reasoning stays some. */
export function nearestEffort(wanted: string, offered: readonly Effort[]): Effort | undefined {
  const rank = (effort: string) => (effort === 'ultra' ? EFFORTS.length : EFFORTS.indexOf(effort as Effort));
  if (rank(wanted) < 0) return undefined;
  const gap = (effort: Effort) => Math.abs(rank(effort) - rank(wanted));
  return offered.toSorted((a, b) => gap(a) - gap(b) || rank(b) - rank(a))[0];
}

export function settingEffort({ kind, body, provider }: Request, effort: Effort): Fix {
  if (effort === 'none' && provider.id === 'deepseek' && kind === 'chat') {
    return setting(['thinking'], { type: 'disabled' }, 'model');
  }
  return kind === 'chat' ? setting(['reasoning_effort'], effort, 'model') : settingReasoning(body, 'effort', effort);
}

/** Sets a member of `reasoning`, in place of any value there that is not an object. */
export function settingReasoning({ reasoning }: JsonObject, key: string, value: string): Fix {
  const fix = setting(['reasoning', key], value);
  return isObject(reasoning) ? fix : { ...fix, edits: [set(['reasoning'], { [key]: value })] };
}
