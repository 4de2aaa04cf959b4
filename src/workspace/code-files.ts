// Which files are searched for model ids: the source code and configuration of a program.

import { basename, dirname, sep } from 'node:path';
import { getOrCreate, oncePer, unlessRefused } from '../text';
import type { Config } from './config';
import { foldersUpToRoot } from './lookup';
import { readBytes } from './read';

const MOST_BYTES = 1024 * 1024;

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|')})`;

const OTHER_ENDINGS = anyOf(`
  mdx? mdc markdown rst txt adoc tex org ipynb pdf docx? xlsx? pptx? po pot arb strings xlf
  csv tsv jsonl ndjson har log snap golden patch diff lock lockb sum map sarif min\\.js bundle\\.js d\\.[cm]?ts pyi s?css less
  png jpe?g gif webp avif svg ico icns bmp mp[34] wav ogg webm mov woff2? [ot]tf eot
  zip t?gz tar bz2 xz zst 7z jar whl wasm exe dll so dylib [ao] class pyc bin db sqlite3? parquet pkl npy pt onnx gguf safetensors`);
const OTHER_NAMES = new RegExp(
  [
    `\\.${OTHER_ENDINGS}$`,
    '(?:^|[._-])(?:tests?|specs?|conftest|mocks?|fixtures?|stories|cy|e2e|generated|pb2?|lock|snapshot)[._-]',
    '\\.gen\\.|_gen\\.go$',
    '(?:^|[._-])(?:results?|outputs?|responses?|leaderboard)(?:[_-][^.]*)?\\.(?:json|ya?ml)$',
    '^(?:(?:readme|changelog|license)(?:$|\\.(?:json|ya?ml|html)$)|openapi\\.(?:json|ya?ml)|swagger\\.|\\.?llmreq)',
  ].join('|'),
  'i',
);
const TEST_CLASS = /[a-z\d](?:Tests?|Spec|IT)\.\w+$/;
const OTHER_FOLDERS = new RegExp(
  `(?:^|/)_*${anyOf(`
    (?:[^/]*[._-])?tests? tests?[_-][^/]* testing testdata specs? e2e cypress fixtures? mocks? snapshots? cassettes recordings
    docs? documentation website _data blog changelogs? locales? i18n translations
    (?:[^/]*[._-])?results logs dist build out target obj coverage generated vendor third[_-]party site-packages \\.?venv \\.next \\.nuxt \\.cache \\.yarn
    migrations? migrate alembic[^/]*`)}_*/`,
  'i',
);

/** By its name alone, which spares looking at llmreq.json. */
export function mayBeCode(path: string): boolean {
  const name = basename(path);
  return !OTHER_NAMES.test(name) && !TEST_CLASS.test(name);
}

/** False for tests, documents, data, built files, lock files and database migrations. */
export const isCode = (path: string, config: Config): boolean =>
  getOrCreate(codeFoldersOf(config), dirname(path), () => holdsCode(dirname(path), config)) && mayBeCode(path);

const codeFoldersOf = oncePer<Config, Map<string, boolean>>(() => new Map());

function holdsCode(folder: string, { folder: project = process.cwd(), disk }: Config): boolean {
  const isOther = (way: string): boolean => OTHER_FOLDERS.test(`${way.replaceAll(sep, '/')}/`);
  if (!isOther(folder)) return true;
  // The project itself may lie in a folder such as /build.
  const real = disk.folder(folder).real.path;
  return !isOther(real.slice(foldersUpToRoot(real, project, disk).at(-1)!.length));
}

/** Undefined for a file that is binary, too large to be written by hand, or cannot be read, or only once. */
export function readCode(file: { path: string; isPipe?: boolean; text?: string }): string | undefined {
  const { path, isPipe, text = isPipe ? undefined : readSmall(path) } = file;
  return text === undefined || text.length > MOST_BYTES || text.includes('\0') ? undefined : text;
}

function readSmall(path: string): string | undefined {
  const bytes = unlessRefused(() => readBytes(path, MOST_BYTES));
  // Windows PowerShell writes UTF-16. In other old encodings an id reads as it does in UTF-8.
  return bytes?.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8');
}
