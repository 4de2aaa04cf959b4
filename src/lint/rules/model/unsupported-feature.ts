import { removal } from '../../mends';
import type { Rule } from '../../rule';
import { USES } from './features';

export const unsupportedFeature: Rule = {
  id: 'unsupported-feature',
  severity: 'error',
  summary: 'A request may use only the fields and media that its model takes.',
  kinds: ['chat', 'responses'],
  *check(request) {
    const { body, model } = request;
    if (!model) return;
    const seen = new Set<string>();
    const { lacks = [], mayLack = [] } = model;

    for (const feature of lacks.concat(mayLack)) {
      const refused = lacks.includes(feature);
      for (const { what, ...use } of USES[feature](request)) {
        if (seen.has(use.path.join())) continue;
        seen.add(use.path.join());
        const message = `${model.id} ${refused ? 'does' : 'very likely does'} not take ${what}.`;
        yield { ...use, severity: refused ? 'error' : 'warning', message };
      }
    }
    if (model.streams === false && body.stream === true) {
      const message = `${model.id} very likely does not stream.`;
      yield { path: ['stream'], severity: 'warning', message, suggestions: [removal(body, ['stream'])] };
    }
    if (model.needsAudio && request.kind === 'chat' && USES.audio(request).length === 0) {
      yield { path: ['model'], message: `${model.id} needs audio in the input or in the output.` };
    }
  },
};
