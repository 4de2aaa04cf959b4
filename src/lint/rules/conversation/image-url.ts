import type { Provider } from '../../../providers/providers';
import { set } from '../../../request/edit';
import type { Path } from '../../../request/json';
import type { Report, Rule } from '../../rule';
import { errorAt, isOpenAi, OPENAI, quote, VALIDATORS } from '../support';
import { isWebUrl, readDataUrl, sniff, startsAsBase64, type DataUrl } from './inline-data';
import { partsOf, stringsIn } from './parts';

const OPENAI_FORMATS = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const LOOPBACK = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i;

export const imageUrl: Rule = {
  id: 'image-url',
  severity: 'error',
  summary: 'An image is a web address that the server can fetch, or a base64 data URL of a real image.',
  kinds: ['chat', 'responses'],
  about: partsOf,
  *check(request) {
    const { kind, provider } = request;
    const parts = partsOf(request);
    const urls =
      kind === 'chat'
        ? stringsIn(parts, 'image_url', ['image_url', 'url'])
        : stringsIn(parts, 'input_image', ['image_url']);
    const severity = errorAt([...VALIDATORS, 'ollama'], provider);
    for (const { text, path } of urls) {
      const data = readDataUrl(text);
      const problem = data ? judgeData(text, data, path, provider) : judgeAddress(text, path, provider);
      if (problem) yield { path, severity, ...problem };
    }
  },
};

type Problem = Omit<Report, 'path'> | undefined;

function judgeAddress(url: string, path: Path, provider: Provider): Problem {
  if (isWebUrl(url)) {
    if (provider.id === 'ollama')
      return { message: 'Ollama does not fetch images. Give this one as a base64 data URL.' };
    if (!LOOPBACK.test(url) || !(provider.keyVariable || isOpenAi(provider))) return undefined;
    const message = `${provider.name} cannot fetch an image from your machine. Give it as a base64 data URL.`;
    return { message, severity: errorAt(OPENAI, provider) };
  }
  const actual = sniff(url);
  if (actual?.startsWith('image/') && startsAsBase64(url)) {
    const prefix = `data:${actual};base64,`;
    const fix = { title: `Add "${prefix}"`, edits: [set(path, prefix + url)] };
    return { message: `An inline image is a data URL: it starts with "${prefix}".`, fix };
  }
  // Other servers read file:, gs: and the like.
  if (!isOpenAi(provider) && /^(?!data:)[a-z][a-z\d]+:/i.test(url.slice(0, 20))) return undefined;
  return {
    message: 'An image is an http(s) URL, or a data URL such as "data:image/png;base64,...". Local files are not read.',
  };
}

function judgeData(url: string, { mediaType, isBase64, offset }: DataUrl, path: Path, provider: Provider): Problem {
  const actual = sniff(url, offset);
  const relabel = () => ({
    title: `Label it "${actual};base64"`,
    edits: [set(path, `data:${actual};base64,${url.slice(offset)}`)],
  });
  const fix = actual && OPENAI_FORMATS.includes(actual) ? relabel : () => undefined;

  if (!isBase64)
    return { message: 'An inline image must be base64, with ";base64," after its media type.', fix: fix() };
  if (url.length === offset) return { message: 'This data URL has no data.' };
  if (!startsAsBase64(url, offset)) return { message: 'What follows ";base64," is not base64.' };
  if (actual === 'application/pdf' || (mediaType === 'application/pdf' && !actual)) {
    // Gemini, and so the routers in front of it, read a document given as an image.
    return isOpenAi(provider) ? { message: 'A PDF is not an image. Send it as a file part.' } : undefined;
  }
  if (!mediaType.startsWith('image/')) {
    if (!isOpenAi(provider) && !actual?.startsWith('image/')) return undefined;
    return { message: `${quote(mediaType)} is not the media type of an image.`, fix: fix() };
  }
  const claimed = mediaType === 'image/jpg' ? 'image/jpeg' : mediaType;
  if (isOpenAi(provider) && !OPENAI_FORMATS.includes(actual ?? claimed)) {
    return { message: `${provider.name} reads PNG, JPEG, GIF and WebP images, not ${quote(actual ?? claimed)}.` };
  }
  if (!actual) {
    return OPENAI_FORMATS.includes(claimed)
      ? { message: `This data does not start as ${claimed} data does.` }
      : undefined;
  }
  if (actual === claimed || !OPENAI_FORMATS.includes(actual)) return undefined;
  return { message: `This data is ${actual}, not ${quote(mediaType)}.`, severity: 'warning', fix: fix() };
}
