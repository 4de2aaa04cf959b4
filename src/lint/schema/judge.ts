import { DIALECTS } from '../../providers/dialects';
import type { RuleReport } from '../finding';
import type { Request } from '../rule';
import { placeOf, type Diagnosis } from './faults';

/** The fields whose limits DeepSeek documents. It passes over most of the others unread. */
const LIMITED_BY_DEEPSEEK = new Set(['temperature', 'top_p', 'max_tokens', 'logprobs', 'top_logprobs', 'user_id']);

/** Gives a diagnosis its severity: an error only where this provider is known to refuse the request. */
export function judge(diagnosis: Diagnosis, request: Request): RuleReport {
  const { rule, report } = diagnosis;
  // Gateways keep lists and objects in metadata.
  if (request.provider.id === 'generic' && rule === 'wrong-type' && placeOf(report.path).startsWith('metadata.')) {
    return { ...report, rule, severity: 'warning', fix: undefined, suggestions: report.fix && [report.fix] };
  }
  if (isRefused(diagnosis, request)) return { ...report, rule, severity: 'error' };
  return { ...report, rule, severity: 'warning', message: report.message + outlook(diagnosis, request) };
}

function isRefused({ rule, nature, closed, report }: Diagnosis, { kind, provider: { id } }: Request): boolean {
  const { unknownFields, ignoredFields } = DIALECTS[id];
  const place = placeOf(report.path);
  // Without a prompt, most servers write on from an empty document.
  if (rule === 'missing-field' && place === 'prompt') return id === 'deepseek';
  if (nature === 'shape') return true;
  // Unlike a new role, a misspelt one means nothing to any server.
  if (nature === 'slip' && rule === 'invalid-value' && place.endsWith('.role')) return true;
  if (nature === 'limit')
    return id === 'openai' || id === 'azure' || (id === 'deepseek' && LIMITED_BY_DEEPSEEK.has(place));
  if (closed && (id === 'openai' || id === 'deepseek')) return !ignoredFields?.[kind]?.includes(place);
  return nature === 'slip' && unknownFields === 'refused';
}

/** A sentence on what a warning leads to, where that is known. */
function outlook({ rule, nature, report }: Diagnosis, { provider }: Request): string {
  if (nature === 'limit') return ` That is OpenAI's rule; ${provider.name} may differ.`;
  if (rule !== 'unknown-field' || nature !== 'novel' || report.path.length > 1) return '';
  const { unknownFields } = DIALECTS[provider.id];
  if (unknownFields === 'refused') return ` Unless it is new, ${provider.name} refuses the request.`;
  return unknownFields === 'ignored' ? ` Unless it is new, ${provider.name} ignores it.` : '';
}
