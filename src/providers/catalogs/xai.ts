import data from '../../../data/models/xai.json';
import type { Correction, Rows } from '../catalog';

export const rows = data as Rows;

// From xAI's notice of the retirements on 2026-05-15.
export const corrections: Correction[] = [
  [/-(beta|gv2|latest|0309)\b/, { hidden: true }],
  [/^grok-(3|4-1-fast|4-fast|4-latest|4-0709|4$|code-fast)/, { successor: 'grok-4.3' }],
  [/^grok-4(-1)?-fast-non-reasoning/, { successor: 'grok-4.20-non-reasoning' }],
];
