import { testRule } from '../../rule-tester';
import { chat, responses, saying } from '../requests';

const file = (sources) => responses(saying({ type: 'input_file', ...sources }));
const byId = { file_id: 'file-1' };
const byUrl = { file_url: 'https://example.com/tides.pdf' };

testRule('part-source', {
  defaults: { kind: 'responses' },
  clean: {
    'one source': file(byId),
    'null for the others': file({ ...byUrl, file_id: null }),
  },
  flagged: {
    'no source': { body: file({}), at: '/input/0/content/0/file_data', underlines: '{', message: /needs one of/ },
    'no source in chat': {
      kind: 'chat',
      body: chat(saying({ type: 'file', file: { filename: 'a.pdf' } })),
      at: '/messages/0/content/0/file/file_data',
      underlines: '"file"',
      message: /needs one of/,
    },
    'two sources': {
      body: file({ ...byId, ...byUrl }),
      at: '/input/0/content/0/file_url',
      underlines: '"file_url"',
      message: /only one of/,
      suggestions: { 'Keep "file_id"': file(byId), 'Keep "file_url"': file(byUrl) },
    },
    'a name for an uploaded file': {
      body: file({ ...byId, filename: 'a.pdf' }),
      at: '/input/0/content/0/filename',
      underlines: '"filename"',
      severity: 'warning',
      message: /goes with "file_data"/,
      fixed: file(byId),
    },
    'a path for an address': {
      body: file({ file_url: 'tides.pdf' }),
      at: '/input/0/content/0/file_url',
      underlines: '"tides.pdf"',
      severity: 'warning',
      message: /http/,
    },
    'a name for an id': {
      body: file({ file_id: 'tides.pdf' }),
      at: '/input/0/content/0/file_id',
      underlines: '"tides.pdf"',
      severity: 'warning',
      message: /upload/,
    },
  },
});
