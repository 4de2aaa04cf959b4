import type { Kind } from './kind';
import type { Api } from './api';
import { chat } from './chat';
import { completion } from './completion';
import { responses } from './responses';

export const APIS: Record<Kind, Api> = { chat, completion, responses };
