import type { Json } from '../../request/json';
import type { RuleReport } from '../finding';
import type { Request, Rule } from '../rule';

export const SCHEMA_RULES: Omit<Rule, 'check'>[] = [];
export const schemaReports: (request: Request) => RuleReport[] = () => [];
export const configReports: (value: Json) => RuleReport[] = () => [];
