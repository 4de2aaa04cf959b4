import type { Effort, Feature, Model, Price } from './models';
import type { ProviderId } from './provider';

// The vendors' models as of 2026-12-31. A row is its family, then what sets it apart.

type Row = Omit<Model, 'id' | 'vendor'>;

const usd = (input: number, cached: number | undefined, output: number): Price => ({ input, cached, output });
const tiered = (...rates: Parameters<typeof usd>): Price => ({ ...usd(...rates), longContext: 272_000 });
const writing = (...rates: Parameters<typeof usd>): Price => ({ ...tiered(...rates), cacheWrite: rates[0] * 1.25 });
const size = (contextWindow: number, maxOutput: number, maxInput?: number) => ({ contextWindow, maxOutput, maxInput });
const ends = (shutdown: string, successor: string) => ({ shutdown, successor });
const lacking = (row: Row, ...features: Feature[]): Row => ({ ...row, lacks: [...(row.lacks ?? []), ...features] });
const doubting = (row: Row, ...features: Feature[]): Row => ({
  ...row,
  mayLack: [...(row.mayLack ?? []), ...features],
});

const BOTH = ['chat', 'responses'] as const;
const CHAT_ONLY = { kinds: ['chat'] } as const;
const RESPONSES_ONLY = { kinds: ['responses'] } as const;

const TO_HIGH: Effort[] = ['low', 'medium', 'high'];
const TO_XHIGH: Effort[] = [...TO_HIGH, 'xhigh'];
const TO_MAX: Effort[] = [...TO_XHIGH, 'max'];

const REASONING: Row = {
  kinds: BOTH,
  lacks: ['max-tokens', 'web-search-options'],
  mayLack: ['stop', 'prediction', 'audio'],
};

const GPT_5_6: Row = {
  ...lacking(REASONING, 'memory-cache'),
  ...size(1_050_000, 128_000, 922_000),
  efforts: ['none', ...TO_MAX],
  defaultEffort: 'medium',
  chatTools: 'effort-none',
};
const GPT_6 = doubting(GPT_5_6, 'cache-retention', 'choices');
const GPT_6_ALWAYS_REASONING: Row = { ...GPT_6, efforts: TO_MAX, defaultEffort: undefined, chatTools: 'never' };

const GPT_5_4: Row = {
  ...lacking(REASONING, 'cache-options', 'pro-mode'),
  ...size(400_000, 128_000),
  efforts: ['none', ...TO_XHIGH],
  defaultEffort: 'none',
};
const SMALL_5_4: Row = { ...GPT_5_4, maxInput: 272_000, chatTools: 'effort-unset' };
const GPT_5_2 = lacking(GPT_5_4, 'reasoning-across-turns');
const GPT_5_1: Row = { ...lacking(GPT_5_2, 'tool-search'), efforts: ['none', ...TO_HIGH] };
const GPT_5: Row = { ...GPT_5_1, maxInput: 272_000, efforts: ['minimal', ...TO_HIGH], defaultEffort: 'medium' };
const PRO: Row = {
  ...lacking(REASONING, 'cache-options'),
  ...RESPONSES_ONLY,
  ...size(1_050_000, 128_000),
  efforts: ['medium', 'high', 'xhigh'],
};
const CODEX: Row = { ...GPT_5_4, ...RESPONSES_ONLY, defaultEffort: undefined };
const OLD_CODEX: Row = { ...CODEX, efforts: TO_HIGH, ...ends('2026-07-23', 'gpt-5.6-sol') };
const CHAT_LATEST: Row = { ...GPT_5_4, ...size(128_000, 16_384), efforts: ['medium'], defaultEffort: 'medium' };

const O_SERIES: Row = {
  ...doubting(lacking(REASONING, 'cache-options', 'pro-mode', 'verbosity'), 'parallel-tool-calls'),
  ...size(200_000, 100_000),
  efforts: TO_HIGH,
  defaultEffort: 'medium',
};
const EARLY_O_SERIES: Row = { ...O_SERIES, mayLack: O_SERIES.mayLack?.filter((feature) => feature !== 'stop') };
const FIRST_O1: Row = {
  ...doubting(lacking(O_SERIES, 'images', 'system-messages'), 'tools', 'json-mode'),
  ...CHAT_ONLY,
};
const RESEARCH: Row = { ...O_SERIES, ...RESPONSES_ONLY, ...ends('2026-07-23', 'gpt-5.6-sol') };

const PLAIN: Row = {
  kinds: BOTH,
  ...size(128_000, 16_384),
  efforts: [],
  lacks: ['verbosity', 'cache-options', 'flex', 'tool-search'],
};
const GPT_4O: Row = { ...lacking(PLAIN, 'audio', 'web-search-options'), ...ends('2027-01-14', 'gpt-6-luna') };
const GPT_4_1: Row = { ...GPT_4O, ...size(1_047_576, 32_768) };
const AUDIO: Row = { ...lacking(PLAIN, 'images', 'web-search-options'), ...CHAT_ONLY, mayLack: ['structured-outputs'] };
const OLD_AUDIO: Row = { ...AUDIO, needsAudio: true, ...ends('2026-05-07', 'gpt-audio-1.5') };
const SEARCH: Row = { ...lacking(PLAIN, 'audio', 'sampling'), ...CHAT_ONLY, ...ends('2026-07-23', 'gpt-5.6-terra') };

const GPT_4_TURBO: Row = {
  ...lacking(GPT_4O, 'structured-outputs', 'prediction'),
  maxOutput: 4096,
  ...ends('2026-10-23', 'gpt-5.6-sol'),
};
const GPT_4_PREVIEW = lacking(GPT_4_TURBO, 'images');
const GPT_4: Row = { ...lacking(GPT_4_PREVIEW, 'json-mode'), ...size(8192, 8192) };
const GPT_3_5: Row = { ...GPT_4_PREVIEW, contextWindow: 16_385, successor: 'gpt-5.6-terra' };
const INSTRUCT: Row = { kinds: ['completion'], efforts: [], ...ends('2026-09-28', 'gpt-5.6-terra') };
const GPT_3: Row = { ...INSTRUCT, contextWindow: 2049, shutdown: '2024-01-04' };

// prettier-ignore
const OPENAI: Record<string, Row> = {
  'gpt-6.3-astra': { ...lacking(GPT_6_ALWAYS_REASONING, 'stop'), chatTools: 'unlikely', price: writing(8, 0.4, 40) },
  'gpt-6.2-astra': { ...GPT_6_ALWAYS_REASONING, contextWindow: undefined, maxInput: undefined, maxOutput: undefined },
  'gpt-6.2-sol': { ...GPT_6_ALWAYS_REASONING, price: writing(2, 0.1, 10) },
  'gpt-6.1-sol': { ...GPT_6_ALWAYS_REASONING, defaultEffort: 'medium', price: writing(2, 0.1, 10) },
  'gpt-6.1-terra': { ...GPT_6, price: writing(1, 0.05, 5) },
  'gpt-6-astra': { ...GPT_6_ALWAYS_REASONING, price: writing(10, 1, 50) },
  'gpt-6-sol': { ...GPT_6, price: writing(2, 0.2, 10) },
  'gpt-6-luna': { ...lacking(GPT_6, 'stop'), price: writing(0.1, 0.01, 0.5) },
  'gpt-5.6': { ...GPT_5_6, price: writing(4, 0.4, 20) },
  'gpt-5.6-sol': { ...GPT_5_6, price: writing(4, 0.4, 20) },
  'gpt-5.6-terra': { ...GPT_5_6, price: writing(2, 0.2, 12) },
  'gpt-5.6-luna': { ...GPT_5_6, price: writing(0.2, 0.02, 1.2) },
  'gpt-5.5': { ...lacking(GPT_5_4, 'memory-cache'), contextWindow: 1_050_000, defaultEffort: 'medium', chatTools: 'effort-unset', price: tiered(5, 0.5, 30) },
  'gpt-5.5-pro': { ...lacking(PRO, 'sampling'), efforts: undefined, streams: false, price: tiered(30, undefined, 180) },
  'gpt-5.4': { ...lacking(GPT_5_4, 'stop'), contextWindow: 1_050_000, chatTools: 'effort-unset', price: tiered(2.5, 0.25, 15) },
  'gpt-5.4-mini': { ...SMALL_5_4, price: usd(0.75, 0.075, 4.5) },
  'gpt-5.4-nano': { ...lacking(SMALL_5_4, 'tool-search'), price: usd(0.2, 0.02, 1.25), ...ends('2027-04-01', 'gpt-6-luna') },
  'gpt-5.4-pro': { ...PRO, price: tiered(30, undefined, 180) },
  'gpt-5.3-codex': { ...CODEX, maxInput: 272_000, price: usd(1.75, 0.175, 14), ...ends('2027-04-01', 'gpt-6-sol') },
  'gpt-5.2': { ...GPT_5_2, price: usd(1.75, 0.175, 14) },
  'gpt-5.2-pro': { ...PRO, contextWindow: 400_000, price: usd(21, undefined, 168) },
  'gpt-5.1': { ...GPT_5_1, price: usd(1.25, 0.125, 10), ...ends('2027-04-01', 'gpt-6-sol') },
  'gpt-5-search-api': { ...CHAT_ONLY, lacks: ['sampling', 'audio'] },
  'gpt-audio-1.5': AUDIO,
  'gpt-audio': { ...AUDIO, needsAudio: true, ...ends('2027-01-20', 'gpt-audio-1.5') },
  'gpt-audio-mini': { ...AUDIO, ...ends('2027-01-20', 'gpt-audio-1.5') },
  'gpt-4.1': { ...GPT_4_1, price: usd(2, 0.5, 8) },
  'gpt-4.1-mini': { ...GPT_4_1, price: usd(0.4, 0.1, 1.6) },
  'gpt-4o': { ...GPT_4O, price: usd(2.5, 1.25, 10) },
  'gpt-4o-mini': { ...GPT_4O, price: usd(0.15, 0.075, 0.6) },

  'gpt-6.3-astra-law': RESPONSES_ONLY,
  'gpt-6.2-astra-law': RESPONSES_ONLY,
  'gpt-6.3-astra-healthcare': RESPONSES_ONLY,
  'gpt-6.2-astra-healthcare': RESPONSES_ONLY,
  'gpt-6.2-sol-healthcare': RESPONSES_ONLY,
  'gpt-6.1-sol-healthcare': RESPONSES_ONLY,
  'gpt-6.1-terra-healthcare': RESPONSES_ONLY,
  'gpt-6-astra-healthcare': RESPONSES_ONLY,
  'gpt-6-luna-healthcare': RESPONSES_ONLY,
  'gpt-6-cyber': RESPONSES_ONLY,
  'gpt-5.6-cyber': { ...RESPONSES_ONLY, doubtfulKinds: ['chat'] },
  'gpt-6-rosalind': RESPONSES_ONLY,
  'gpt-rosalind-research': RESPONSES_ONLY,
  'gpt-daybreak-blue-latest': RESPONSES_ONLY,
  'gpt-daybreak-red-latest': RESPONSES_ONLY,

  'gpt-5': { ...lacking(GPT_5, 'stop'), price: usd(1.25, 0.125, 10), ...ends('2026-12-11', 'gpt-6.1-sol') },
  'gpt-5-mini': { ...GPT_5, price: usd(0.25, 0.025, 2), ...ends('2026-12-11', 'gpt-6.1-terra') },
  'gpt-5-nano': { ...GPT_5, price: usd(0.05, 0.005, 0.4), ...ends('2026-12-11', 'gpt-6-luna') },
  'gpt-5-pro': { ...PRO, ...size(400_000, 272_000), efforts: ['high'], defaultEffort: 'high', ...ends('2026-12-11', 'gpt-6.1-sol') },
  'gpt-5.3-chat-latest': { ...CHAT_LATEST, ...ends('2026-08-10', 'gpt-5.6-sol') },
  'gpt-5.2-chat-latest': { ...CHAT_LATEST, ...ends('2026-08-10', 'gpt-5.6-sol') },
  'gpt-5.1-chat-latest': { ...CHAT_LATEST, ...ends('2026-07-23', 'gpt-5.6-sol') },
  'gpt-5-chat-latest': { ...GPT_4O, ...ends('2026-07-23', 'gpt-5.6-sol') },
  'gpt-5.2-codex': { ...OLD_CODEX, efforts: TO_XHIGH },
  'gpt-5.1-codex': lacking(OLD_CODEX, 'verbosity'),
  'gpt-5.1-codex-max': { ...OLD_CODEX, efforts: TO_XHIGH },
  'gpt-5.1-codex-mini': { ...lacking(OLD_CODEX, 'verbosity'), successor: 'gpt-5.6-terra' },
  'gpt-5-codex': lacking(OLD_CODEX, 'tool-search'),
  'codex-mini-latest': { ...O_SERIES, ...RESPONSES_ONLY, ...ends('2026-02-12', 'gpt-5.6-terra') },
  'computer-use-preview': { ...RESPONSES_ONLY, ...ends('2026-07-23', 'gpt-5.6-terra') },
  'o4-mini': { ...O_SERIES, price: usd(1.1, 0.275, 4.4), ...ends('2026-10-23', 'gpt-5.6-terra') },
  'o4-mini-deep-research': RESEARCH,
  'o3': { ...O_SERIES, price: usd(2, 0.5, 8), ...ends('2026-12-11', 'gpt-6.1-sol') },
  'o3-pro': { ...O_SERIES, ...RESPONSES_ONLY, ...ends('2026-12-11', 'gpt-6.1-sol') },
  'o3-mini': { ...lacking(EARLY_O_SERIES, 'images'), price: usd(1.1, 0.55, 4.4), ...ends('2026-10-23', 'gpt-5.6-sol') },
  'o3-deep-research': RESEARCH,
  'o1': { ...EARLY_O_SERIES, ...ends('2026-10-23', 'gpt-5.6-sol') },
  'o1-pro': { ...O_SERIES, ...RESPONSES_ONLY, streams: false, ...ends('2026-10-23', 'gpt-5.6-sol') },
  'o1-mini': { ...FIRST_O1, ...size(128_000, 65_536), ...ends('2025-10-27', 'gpt-5.6-terra') },
  'o1-preview': { ...FIRST_O1, ...size(128_000, 32_768), ...ends('2025-07-28', 'gpt-5.6-sol') },
  'gpt-4.5-preview': { ...GPT_4O, ...ends('2025-07-14', 'gpt-5.6-sol') },
  'gpt-4.1-nano': { ...GPT_4_1, price: usd(0.1, 0.025, 0.4), ...ends('2026-10-23', 'gpt-5.6-luna') },
  'gpt-4o-2024-05-13': { ...GPT_4_TURBO, lacks: lacking(GPT_4O, 'structured-outputs').lacks },
  'chatgpt-4o-latest': { ...lacking(GPT_4O, 'tools', 'structured-outputs'), ...ends('2026-02-17', 'gpt-5.6-sol') },
  'gpt-4o-search-preview': SEARCH,
  'gpt-4o-mini-search-preview': SEARCH,
  'gpt-4o-audio-preview': OLD_AUDIO,
  'gpt-4o-audio-preview-2024-10-01': { ...OLD_AUDIO, shutdown: '2025-10-10' },
  'gpt-4o-mini-audio-preview': OLD_AUDIO,
  'gpt-4-turbo': GPT_4_TURBO,
  'gpt-4-turbo-preview': { ...GPT_4_PREVIEW, shutdown: '2026-03-26' },
  'gpt-4-0125-preview': { ...GPT_4_PREVIEW, shutdown: '2026-03-26' },
  'gpt-4-1106-preview': GPT_4_PREVIEW,
  'gpt-4-vision-preview': { ...GPT_4_TURBO, shutdown: '2024-12-06' },
  'gpt-4-1106-vision-preview': { ...GPT_4_TURBO, shutdown: '2024-12-06' },
  'gpt-4': GPT_4,
  'gpt-4-0314': { ...GPT_4, shutdown: '2026-03-26' },
  'gpt-4-32k': { ...GPT_4, ...size(32_768, 32_768), shutdown: '2025-06-06' },
  'gpt-3.5-turbo': GPT_3_5,
  'gpt-3.5-turbo-1106': { ...GPT_3_5, shutdown: '2026-09-28' },
  'gpt-3.5-turbo-0613': { ...GPT_3_5, contextWindow: 4096, shutdown: '2024-09-13' },
  'gpt-3.5-turbo-0301': { ...GPT_3_5, contextWindow: 4096, shutdown: '2024-09-13' },
  'gpt-3.5-turbo-16k': { ...GPT_3_5, maxOutput: 16_385, shutdown: '2024-09-13' },
  'gpt-3.5-turbo-instruct': { ...INSTRUCT, contextWindow: 4097, price: usd(1.5, undefined, 2) },
  'davinci-002': { ...INSTRUCT, contextWindow: 16_385 },
  'babbage-002': { ...INSTRUCT, contextWindow: 16_385 },
  'text-davinci-003': { ...GPT_3, contextWindow: 4097 },
  'text-davinci-002': { ...GPT_3, contextWindow: 4097 },
  'code-davinci-002': { ...GPT_3, contextWindow: 8001 },
  'text-davinci-001': GPT_3,
  'text-curie-001': GPT_3,
  'text-babbage-001': GPT_3,
  'text-ada-001': GPT_3,
  'davinci': GPT_3,
  'curie': GPT_3,
  'babbage': GPT_3,
  'ada': GPT_3,
};

const FLASH: Row = {
  kinds: ['chat', 'completion', 'responses'],
  ...size(1_048_576, 393_216),
  efforts: ['none', 'low', 'high', 'max'],
  defaultEffort: 'high',
  topP: 'thinking',
  price: usd(0.3, 0.006, 1.2),
};
const FORMER_NAME: Row = { ...FLASH, price: undefined, ...ends('2026-07-24', 'deepseek-flash'), lingers: true };

const DEEPSEEK: Record<string, Row> = {
  'deepseek-flash': FLASH,
  'deepseek-v4-pro': { ...FLASH, topP: 'not-thinking', mayLack: ['images'], price: usd(1.32, 0.044, 3.96) },
  'deepseek-v4-flash': FLASH,
  'deepseek-v4-flash-vision-exp': FLASH,
  'deepseek-chat': { ...FORMER_NAME, defaultEffort: 'none' },
  'deepseek-reasoner': FORMER_NAME,
};

export const CATALOG: Partial<Record<ProviderId, Record<string, Row>>> = { openai: OPENAI, deepseek: DEEPSEEK };
