import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { dataUrl, imageCall, imagePart, png, SVG } from '../support/media';
import { responseOf } from '../support/responses';
import { answering, chunk, gate, json } from '../support/server';
import { CHAT, chatStream, click, command, ended, inEveryLook, reads, run, useServer } from './panel-support';
import { answer, eventually, message, open, quickPickItems, screenshot, workbench } from './support';

const MATHEMATICS = String.raw`The norm \(\|x\|_2\) on $\{1, 2\}$ costs $5 and $10. The score is
$$
z = \frac{x
- \mu}{\sigma}
=
\sum_{i=1}^{n} \sqrt{\hat{a}_i^2 + f'(b_i)}
$$
and \[ \begin{aligned} \mathbf{A} &= \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \\ \int_0^\infty e^{-t}\,dt &= \boxed{1} \end{aligned} \]
This is broken: $\frac{a_1}{\nosuch b_2$.

- [x] Done
- [ ] To do

| Norm | Notes |
| --- | --- |
| $\|x\|_1$ | one<br>two |

def f(x):
    return x`;

describe('mathematics and Markdown in the panel', () => {
  const serve = useServer();
  const loaded = (page) => page.evaluate(() => document.querySelectorAll('link[href*="webview-math"]').length);

  it('typesets formulas within the security policy, and loads nothing for that until there is one', async () => {
    const first = gate();
    await serve(
      answering('<thi', 'nk>Recall', ' it.</think>\n\nFor $5 or $6:\n\n', first, ...MATHEMATICS.match(/[^]{1,9}/g)),
    );
    const page = await run('a.chat.json', CHAT);
    await reads(page, '.body', 'For $5 or $6:');
    assert.equal(await loaded(page), 0);
    await page.evaluate(
      `window.refused = []; addEventListener('securitypolicyviolation', (e) => refused.push(e.effectiveDirective))`,
    );
    first.open();
    await ended(page);

    await eventually(async () => assert.equal(await page.locator('math').count(), 5));
    assert.deepEqual((await page.locator('math').allTextContents()).slice(0, 2), ['‖x‖2', '{1,2}']);
    assert.equal(await page.locator('math[display=block] mfrac').textContent(), 'x−μσ');
    await reads(page, '.math:not(:has(math))', String.raw`$\frac{a_1}{\nosuch b_2$`);
    const text = await page.innerText('.body');
    for (const part of ['costs $5 and $10.', 'one\ntwo', 'def f(x):\n    return x'])
      assert.ok(text.includes(part), part);
    assert.deepEqual(await page.$$eval('li', (all) => all.map((one) => one.firstChild.checked)), [true, false]);
    await page.click('.reasoning summary');
    await reads(page, '.reasoning p', 'Recall it.');
    assert.deepEqual([await loaded(page), await page.evaluate('refused')], [1, []]);
    assert.doesNotMatch(await page.getAttribute('meta[http-equiv]', 'content'), /unsafe/);
    await inEveryLook(page, 'math');
  });

  it('lets a formula make no link, image, element or id', async () => {
    const refused = String.raw`$\href{https://a.test}{x}$ $\includegraphics{https://a.test}$ $\class{past}{x}$`;
    await serve(answering(String.raw`${refused} $\text{<b>x</b>}$ \begin{equation}x\label{reply}\end{equation}`));
    const page = await run('a.chat.json', CHAT);
    await ended(page);
    await eventually(async () => assert.equal(await page.locator('math').count(), 2));
    assert.equal((await page.locator('.math:not(:has(math))').allTextContents()).join(' '), refused);
    assert.equal(await page.locator('.math :is(a, img, b, [href], [id])').count(), 0);
  });

  it('draws a list of 10,000 items, and lays out only what is in view', async () => {
    await serve(answering(Array.from({ length: 10_000 }, (_, at) => `${at + 1}. Item ${at + 1}\n`).join('')));
    const page = await run('a.chat.json', CHAT);
    await ended(page);
    await eventually(async () => assert.equal(await page.locator('li').count(), 10_000));
    const laidOut = () =>
      page.$$eval('li', (all) => all.filter((one) => one.checkVisibility({ contentVisibilityAuto: true })).length);
    await eventually(async () => assert.ok((await laidOut()) < 4000));
    await page.locator('li').last().scrollIntoViewIfNeeded();
    await screenshot('panel-long-list');
  });
});

describe('images and audio in the panel', () => {
  const serve = useServer();
  const PNG = png();
  const widths = (page, ...expected) =>
    eventually(async () =>
      assert.deepEqual(await page.$$eval('img', (all) => all.map((one) => one.naturalWidth)), expected),
    );

  it('shows a generated image, saves it, lists it in history and continues from it', async () => {
    await serve(json(responseOf('completed', [imageCall(PNG)])), 'openai');
    const page = await run('cat.responses.json', { model: 'test-model', input: 'Draw a cat.' });
    const { document } = vscode.window.activeTextEditor;
    await widths(page, 320);

    await click(page, 'Save image');
    const { fsPath } = vscode.Uri.joinPath(document.uri, '..', 'cat.png');
    await eventually(async () => assert.equal(await workbench().inputValue('.quick-input-box input'), fsPath));
    await answer(fsPath);
    await eventually(() => existsSync(fsPath) && readFileSync(fsPath).equals(PNG));

    await click(page, 'Continue');
    await eventually(() =>
      assert.deepEqual(JSON.parse(document.getText()).input[1], { type: 'image_generation_call', id: 'ig_1' }),
    );
    void command('showHistory');
    assert.match((await quickPickItems())[0], /\[PNG image, \d+ KB\]/);
  });

  it('shows only inline images of safe types, plays audio, and fetches nothing', async () => {
    const second = Buffer.alloc(48_000).toString('base64');
    const server = await serve(({ headers }) => {
      const urls = [dataUrl(PNG), dataUrl(SVG), dataUrl(PNG.subarray(0, 12)), `http://${headers.host}/cat.png`];
      const audio = (transcript) => chunk({ audio: { id: 'a', data: second, transcript } });
      return chatStream([audio('Here '), audio('it is.'), chunk({ images: urls.map(imagePart) })]);
    });
    const page = await run('a.chat.json', {
      ...CHAT,
      modalities: ['text', 'audio'],
      audio: { voice: 'alloy', format: 'pcm16' },
    });
    await reads(
      page,
      'figcaption .muted',
      `PNG image, ${Math.ceil(PNG.length / 1024)} KB`,
      'SVG image, 1 KB. This type is not shown.',
      'PNG image, 1 KB. Its data cannot be read here.',
      'The image was not fetched:',
      'WAV audio, 94 KB',
    );
    await widths(page, 320);
    await eventually(async () => assert.equal(await page.$eval('audio', (player) => player.duration), 2));
    assert.equal(server.requests.length, 1);
    await inEveryLook(page, 'media');
    await click(page, 'Continue');
    await message('Audio cannot be added to the file, only its transcript');
  });

  it('shows the picture of a large data URL on hover', async () => {
    const url = dataUrl(png(600, 400, 50));
    assert.ok(url.length > 100_000);
    const editor = await open('a.chat.json', { ...CHAT, messages: [{ role: 'user', content: [imagePart(url)] }] });
    const place = editor.document.positionAt(editor.document.getText().indexOf('data:') + 3);
    editor.selection = new vscode.Selection(place, place);
    await vscode.commands.executeCommand('editor.action.showHover');
    await eventually(async () =>
      assert.equal(await workbench().$eval('.monaco-hover img', (one) => one.naturalWidth), 600),
    );
    await screenshot('picture-hover');
  });
});
