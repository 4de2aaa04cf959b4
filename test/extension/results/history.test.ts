import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { History, MAX_RAW_CHARACTERS } from '../../../src/extension/results/history';

const FILE = 'file:///project/a.chat.json';
const ROOMY = 2 ** 30;

const entry = (startedAt, words = ['Hel', 'lo'], raw = ['data: …\n\n']) => ({
  id: `entry${startedAt}`,
  startedAt,
  traces: [
    {
      request: { kind: 'chat', model: 'small', url: 'http://127.0.0.1/v1', headers: {}, body: '{}' },
      provider: 'generic',
      place: 'local',
      updates: words.map((text) => ({ type: 'text', choice: 0, text })),
      raw,
      result: { outcome: 'completed', warnings: [], finishReasons: ['stop'], startedAt, totalMs: 5 },
    },
  ],
});

describe('history', () => {
  let root, history;
  beforeEach(() => (history = new History((root = mkdtempSync(join(tmpdir(), 'llmreq-history-'))))));
  afterEach(() => rmSync(root, { recursive: true, force: true }));

  const paths = () => readdirSync(root, { recursive: true }).map((name) => join(root, name));
  const pathOf = (time) => paths().find((path) => path.endsWith(`entry${time}.jsonl`));
  const times = async (file = FILE) => (await history.list(file)).map(({ startedAt }) => startedAt);
  async function add(time, file = FILE, maxBytes = ROOMY) {
    await history.add(file, entry(time), maxBytes);
    utimesSync(pathOf(time), time, time);
  }

  it('gives a new instance what an earlier one kept, newest first and by file', async () => {
    for (const time of [2, 10, 1]) await add(time);
    await add(3, 'file:///project/b.chat.json');
    history = new History(root);
    assert.deepEqual(await times(), [10, 2, 1]);
    const [newest] = await history.list(FILE);
    assert.deepEqual(newest.runs, [{ model: 'small', place: 'local', outcome: 'completed', preview: 'Hello' }]);
    const [trace] = (await history.read(FILE, newest)).traces;
    assert.deepEqual(trace, { ...entry(10, ['Hello']).traces[0], rawCut: false });
  });

  it('keeps every entry when two windows write at once', async () => {
    const windows = [history, new History(root)];
    await Promise.all(Array.from({ length: 20 }, (_, time) => windows[time % 2].add(FILE, entry(time), ROOMY)));
    assert.equal((await times()).length, 20);
  });

  const damage = {
    'an empty file': () => '',
    'other bytes': () => '\0\uFFFD{[',
    'JSON of another shape': () => '{"version":1,"data":{"runs":7}}\nnull\n',
    'a changed summary': (text) => text.replace('"runs"', '"nuts"'),
    'a newer format': (text) => text.replaceAll('"version":1', '"version":2'),
  };
  for (const [name, spoil] of Object.entries(damage)) {
    it(`passes over ${name}, and leaves it and the others in place`, async () => {
      for (const time of [1, 2, 3]) await add(time);
      writeFileSync(pathOf(2), spoil(readFileSync(pathOf(2), 'utf8')));
      await add(4);
      assert.deepEqual(await times(), [4, 3, 1]);
      assert.ok(pathOf(2));
    });
  }

  it('does not read an entry whose runs are cut short', async () => {
    await add(1);
    writeFileSync(pathOf(1), readFileSync(pathOf(1), 'utf8').slice(0, -30));
    assert.equal(await history.read(FILE, (await history.list(FILE))[0]), undefined);
  });

  it('deletes the oldest runs of any file beyond the cap', async () => {
    await add(1, 'file:///other.chat.json');
    const cap = statSync(pathOf(1)).size * 2.5;
    for (const time of [2, 3, 4]) await add(time, FILE, cap);
    assert.deepEqual([await times('file:///other.chat.json'), await times()], [[], [4, 3]]);
  });

  it('loses nothing to an entry or a stray file that is larger than the cap', async () => {
    for (const time of [1, 2]) await add(time);
    assert.equal(await history.add(FILE, entry(3, ['x'.repeat(5000)]), 4000), false);
    writeFileSync(pathOf(2), 'x'.repeat(5000));
    await add(4, FILE, 4000);
    assert.deepEqual(await times(), [4, 1]);
  });

  it('keeps the start of very long raw events, and says so', async () => {
    await history.add(FILE, entry(1, ['Hi'], ['x'.repeat(MAX_RAW_CHARACTERS), 'y']), ROOMY);
    const [{ raw, rawCut }] = (await history.read(FILE, (await history.list(FILE))[0])).traces;
    assert.deepEqual([raw[0].length, rawCut], [MAX_RAW_CHARACTERS, true]);
  });

  it('moves the runs of a renamed file in among those of its new name', async () => {
    const [renamed, other] = ['file:///project/b.chat.json', 'file:///other.chat.json'];
    await add(1);
    await add(2, renamed);
    await add(3, other);
    await history.move((file) => (file === FILE ? renamed : file));
    assert.deepEqual([await times(), await times(renamed), await times(other)], [[], [2, 1], [3]]);
  });

  it('clears one file, or all', async () => {
    await add(1);
    await add(2, 'file:///other.chat.json');
    await history.clear(FILE);
    assert.deepEqual([await times(), await times('file:///other.chat.json')], [[], [2]]);
    await history.clear();
    assert.deepEqual(await times('file:///other.chat.json'), []);
  });
});
