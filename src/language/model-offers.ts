import { lintProvider, resolveEndpoint, type EndpointChoice } from '../workspace/endpoint';
import { findModel, isRetired, modelsOf, type Model } from '../providers/models';
import { PROVIDER_IDS } from '../providers/provider';
import type { RequestFile } from '../workspace/request-file';
import type { Variables } from '../workspace/variables';
import { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';

export interface ModelOffer {
  id: string;
  model?: Model;
  /** The host whose `/models` has it. */
  listedBy?: string;
}

export interface OfferContext {
  choice: EndpointChoice;
  variables: Variables;
  /** Model ids by base URL. */
  listed: ReadonlyMap<string, readonly string[]>;
  today: string;
}

/**
 * The models that fit a file: first those that a server listed, then the user's, then the vendors'. An id can itself
 * decide where a file goes, so each is judged by where the file would go with it.
 */
export function modelOffers(file: RequestFile, { choice, variables, listed, today }: OfferContext): ModelOffer[] {
  const overrides = file.config.data.models;
  const naming = (id: string): RequestFile => ({ ...file, parsed: new ParsedText(JSON.stringify({ model: id })) });
  const factsOf = (id: string): Model | undefined => findModel(id, lintProvider(naming(id), choice).id, overrides);
  const goesTo = (id: string, baseUrl: string): boolean => {
    try {
      return resolveEndpoint(naming(id), choice, variables).baseUrl === baseUrl;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  };

  const offers = new Map<string, ModelOffer>();
  for (const [baseUrl, ids] of listed) {
    const listedBy = new URL(baseUrl).host;
    for (const id of ids) if (goesTo(id, baseUrl)) offers.set(id, { id, model: factsOf(id), listedBy });
  }
  const known = new Set(PROVIDER_IDS.flatMap((provider) => modelsOf(provider, overrides).map(({ id }) => id)));
  for (const id of known) {
    const model = factsOf(id);
    if (model && !isRetired(model, today) && !offers.has(id)) offers.set(id, { id, model });
  }
  return [...offers.values()].filter(({ model }) => model?.kinds.includes(file.kind) ?? true);
}
