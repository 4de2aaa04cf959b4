import type { ProviderId } from './providers';

export interface Model {
  id: string;
}

/** An entry under `models` in llmreq.json. */
export type ModelOverride = Partial<Omit<Model, 'id'>> & { like?: string };

export type ModelOverrides = Record<string, ModelOverride>;

export function findModel(id: string, _provider: ProviderId, overrides: ModelOverrides = {}): Model | undefined {
  return Object.hasOwn(overrides, id) ? { id } : undefined;
}
