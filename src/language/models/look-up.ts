// What `llmreq models` is asked.

import { refusedArguments, successorOf, usualProfile } from '../../lint';
import {
  catalogOf,
  isOnOffer,
  modelSpelled,
  PROVIDER_IDS,
  providerOfModel,
  PROVIDERS,
  VENDOR_IDS,
  type ModelOverrides,
  type Profile,
  type ProviderId,
} from '../../providers';
import { nearest } from '../../text';
import { effortsOf, servedKinds } from './model-facts';

export interface ModelQuery {
  provider?: ProviderId;
  overrides?: ModelOverrides;
  /** YYYY-MM-DD. */
  today: string;
}

/** What holds for a model at the provider, or else at its vendor. Undefined for one that is unknown there. */
export function lookUpModel(id: string, { provider, overrides }: ModelQuery): Profile | undefined {
  const host = provider ?? providerOfModel(overrides?.[id]?.like ?? id);
  const spelled = host ? undefined : modelSpelled(id, overrides, () => true);
  const profile = usualProfile(spelled?.model.id ?? id, host ?? spelled?.provider ?? PROVIDERS.generic.id, overrides);
  return profile.model && profile;
}

/** The known id that one is probably a typo of, or else the shortest that it is part of. */
export function nearestModel(id: string, { provider, overrides = {} }: ModelQuery): string | undefined {
  const known = (provider ? [provider] : PROVIDER_IDS).flatMap((one) => catalogOf(one)?.ids ?? []);
  const ids = [...Object.keys(overrides), ...known];
  const [shortest] = ids.filter((one) => one.includes(id.toLowerCase())).sort((a, b) => a.length - b.length);
  return nearest(id, ids) ?? (id.length > 2 ? shortest : undefined);
}

/** The text models in service. Without a provider, the user's own and those of all but gateways, which repeat them. */
export function modelsOnOffer(query: ModelQuery): Profile[] {
  const { provider, overrides = {}, today } = query;
  const hosts = provider ? [provider] : VENDOR_IDS;
  const declared = Object.keys(overrides).flatMap((id) => lookUpModel(id, query) ?? []);
  const listed = hosts.flatMap((host) => (catalogOf(host)?.ids ?? []).map((id) => usualProfile(id, host, overrides)));
  const others = listed.filter(({ modelId }) => !Object.hasOwn(overrides, modelId!));
  return [...declared, ...others].filter(({ model }) => isOnOffer(model!, today));
}

/** A model as `--json` prints it. What is absent is unknown. */
export function modelRecord(profile: Profile, today: string) {
  const { id, purpose, contextWindow, maxInput, maxOutput, price, defaultEffort, shutdown } = profile.model!;
  return {
    id,
    provider: profile.provider.id,
    purpose,
    kinds: servedKinds(profile),
    contextWindow,
    maxInput,
    maxOutput,
    price,
    efforts: effortsOf(profile),
    defaultEffort,
    refuses: refusedArguments(profile),
    shutdown,
    isShutdownConfirmed: shutdown === undefined ? undefined : profile.isSure('shutdown'),
    successor: successorOf(profile, today),
  };
}
