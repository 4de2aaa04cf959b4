// What each provider and model takes, and what it costs.

export { baseUrlFor, endpointFor, modelsBaseUrlFor } from './addresses';
export { costOf, isStandardTier } from './cost/cost';
export { answerersOf, holdsIn, isFree, isOpenEnded, termsOf, valuesAt } from './cost/open-ended';
export type { Billing } from './cost/terms';
export * from './declared';
export { headersFor, isLoopback, parsedUrlOf, urlUnder, type Destination, type Endpoint } from './destination';
export { listingOf, PROVIDER_IDS, type ProviderId } from './directory';
export { VENDOR_FIELDS } from './facts/common';
export {
  hasBounds,
  hasType,
  isAmong,
  isUnconditional,
  needsOnlyValues,
  selects,
  selectsValues,
  sizeOf,
  type Condition,
  type Fact,
  type FieldSchema,
  type Found,
} from './facts/fact';
export type { Level, Requirement, RuleRequirement, Severity } from './facts/requirements';
export { USUAL_IMAGE_FORMATS } from './facts/shared-facts';
export { catalogOf, staleDataNotice } from './models/catalog';
export { passesOn } from './models/identity';
export { baseOf, findModel, modelsOf, providerOfModel, withShutdown } from './models/lookup';
export {
  EFFORTS,
  isOnOffer,
  isRetired,
  type Claim,
  type Effort,
  type Model,
  type ModelOverrides,
} from './models/model';
export { modelSpelled, type SpelledModel } from './models/spelling';
export { ownersOf, Profile, profileOf, type ProfileFact } from './profile';
export type { BatchLimits, Provider } from './provider';
export * from './providers';
export { isKnownToUse, notKnownToUse } from './used-fields';
