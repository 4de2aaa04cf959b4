import { date } from '../../data/models/sources.json';
import type { ParsedText } from '../json/parse';
import { isObject } from '../json/value';
import { DECLARING, unknownOf } from '../lint/coverage';
import { profileFor, type LintOptions } from '../lint/lint';
import { quote } from '../text/wording';

/** Which rules lint applied to a request. */
export interface Status {
  text: string;
  detail: string;
  /** Some rules were skipped, and llmreq.json can declare what they need. */
  needsDeclaring?: boolean;
}

export const IGNORED: Status = { text: 'Not checked', detail: 'This file is under "ignore" in llmreq.json.' };

export const MODEL_DATA: Status = { text: `Model data of ${date}`, detail: 'Limits, prices and shutdown dates' };

export function statusOf(parsed: ParsedText, options: LintOptions): Status {
  if (!isObject(parsed.value)) return { text: 'Not checked', detail: 'The file is not a valid JSON object.' };
  const profile = profileFor(parsed, options);
  const { provider, modelId } = profile;
  const model = modelId ? quote(modelId) : 'No model';
  const text = `${model} at ${provider.isUnknown ? 'an unknown server' : provider.name}`;
  const unknown = unknownOf(profile);
  if (!unknown) return { text, detail: "Checked with the provider's and the model's rules." };
  if (unknown === 'model' && !modelId) return { text, detail: "The model's rules were skipped." };
  const rules = unknown === 'server' ? "provider's and the model's" : "model's";
  return { text, detail: `The ${rules} rules were skipped. ${DECLARING[unknown]}`, needsDeclaring: true };
}
