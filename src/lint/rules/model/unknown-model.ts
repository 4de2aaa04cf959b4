import { modelsOf } from '../../../providers/models';
import { vendorOfModel } from '../../../providers/providers';
import { asString } from '../../../request/json';
import { nearest } from '../../../request/nearest';
import { eitherOf } from '../../../request/wording';
import { setting } from '../../mends';
import type { Request, Rule } from '../../rule';

/** In OpenAI's SDK, but never a model. */
const PHANTOMS = ['gpt-5.1-mini'];

const path = ['model'];

export const unknownModel: Rule = {
  id: 'unknown-model',
  severity: 'warning',
  summary: "A model id should not be a slip for a known one, or another vendor's.",
  *check(request) {
    const { body, model, provider } = request;
    const id = asString(body.model);
    if (model || id === undefined) return;
    const known = modelsOf(provider.id);
    if (known.length === 0) return;

    const meant = meantBy(id, request);
    const vendor = vendorOfModel(id);
    const unknown = `${provider.name} has no model "${id}" that llmreq knows.`;
    if (meant) {
      yield { path, message: `${unknown} Did you mean "${meant}"?`, suggestions: [setting(path, meant)] };
    } else if (vendor && vendor.id !== provider.id) {
      yield { path, message: `"${id}" is a model of ${vendor.name}, and this request goes to ${provider.name}.` };
    } else if (PHANTOMS.includes(id) || id.trim() === '') {
      yield { path, message: `${provider.name} has no model "${id}".` };
    } else if (provider.id === 'deepseek' && !vendor) {
      // DeepSeek serves few models, and its new ids have kept to one pattern. These are mostly open weights' names.
      const current = known.filter(({ shutdown }) => !shutdown).map((one) => one.id);
      yield { path, message: `${unknown} It serves ${eitherOf(current.slice(0, 2))}.` };
    }
  },
};

function meantBy(id: string, { provider, findModel }: Request): string | undefined {
  const bare = id.slice(id.lastIndexOf('/') + 1).trim();
  if (findModel(bare.toLowerCase())) return bare.toLowerCase();
  // Other digits mean another version, which may well be newer than the table.
  const digits = (name: string) => name.replace(/\D/g, '');
  const ids = modelsOf(provider.id).map((model) => model.id);
  return nearest(
    bare,
    ids.filter((known) => digits(known) === digits(bare)),
  );
}
