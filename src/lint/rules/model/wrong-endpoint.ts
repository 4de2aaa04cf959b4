import { isRetired } from '../../../providers/models';
import { asString } from '../../../request/json';
import { API_PATH } from '../../../request/kind';
import type { Rule } from '../../rule';

/** OpenAI's families that have an API of their own. */
const OTHER_APIS =
  /^(text-embedding-|(omni|text)-moderation|dall-e|(chat)?gpt-image|whisper|tts-|sora-)|-(realtime|transcribe|tts)(-|$)/;

export const wrongEndpoint: Rule = {
  id: 'wrong-endpoint',
  severity: 'error',
  summary: 'The model must serve this kind of request.',
  *check({ kind, body, model, provider, today }) {
    const path = ['model'];
    const id = asString(body.model) ?? '';
    if (!model && provider.id === 'openai' && !id.startsWith('ft:') && OTHER_APIS.test(id)) {
      yield {
        path,
        severity: 'warning',
        message: `${id} has an API of its own, and does not serve ${API_PATH[kind]}.`,
      };
    }
    if (!model || model.kinds.includes(kind) || isRetired(model, today)) return;

    const target = model.kinds.find((other) => other !== 'completion');
    const served = model.kinds.map((other) => API_PATH[other]).join(' and ');
    const advice = target ? ` "llmreq migrate --to ${target}" converts the file.` : '';
    yield {
      path,
      severity: model.doubtfulKinds?.includes(kind) ? 'warning' : 'error',
      message: `${model.id} serves ${served}, not ${API_PATH[kind]}.${advice}`,
    };
  },
};
