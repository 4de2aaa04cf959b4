import * as vscode from 'vscode';
import { chunk, DONE, stream } from '../support/server';
import { CHAT, command, inEveryLook, reads, toolCall, useServer, WEATHER } from './panel-support';
import { open, resize, setTheme, webview } from './support';

const PROSE = `## Weather in Oslo

Expect **light snow** and about \`-4 °C\`. See the [forecast](https://weather.example/oslo).

| Day | Sky | High |
| --- | --- | ---: |
| Thursday | Snow | -3 °C |
| Friday | Clear | -7 °C |

\`\`\`python
def feels_like(celsius: float, wind=12):
    # Good enough below freezing
    return round(celsius - wind / 4, 1), "°C"
\`\`\`

1. Wear wool.
2. Take the tram.
`;

const usage = { prompt_tokens: 1284, completion_tokens: 212, prompt_tokens_details: { cached_tokens: 1024 } };
const ending = (finish_reason) => [
  chunk({}, { finish_reason }),
  { choices: [], usage, system_fingerprint: 'fp_4e1d' },
  DONE,
];
const CHANCES = [0.98, 0.93, 0.7, 0.45, 0.99, 0.2, 0.96, 0.06, 0.8, 0.97, 0.92];
const token = (text, at) => {
  const own = { token: text, logprob: Math.log(CHANCES[at % CHANCES.length]) };
  const top_logprobs = [own, { token: ' mild', logprob: -4.1 }, { token: '\n', logprob: -7 }];
  return chunk({ content: text }, { logprobs: { content: [{ ...own, top_logprobs }] } });
};

const REPLIES = {
  prose: [chunk({ reasoning_content: 'It is December.' }), chunk({ content: PROSE }), ...ending('stop')],
  calls: [
    chunk({ reasoning_content: 'I need to look up both cities.' }),
    toolCall(0, 'call_8Hq2', '{"city":"Oslo","unit":"celsius"}'),
    toolCall(1, 'call_Zk41', '{"city":7,"unit":"kelvin"}'),
    ...ending('tool_calls'),
  ],
  tokens: [
    ...'Oslo is cold and dark in December, with light snow on most days of the month.'.split(/(?= |,|\.)/).map(token),
    ...ending('length'),
  ],
  error: [chunk({ content: 'Oslo is cold and' }), { error: { message: 'The server had an error while answering.' } }],
};

// The pictures in .cache/screenshots are for a person to look at; the checks catch only what a program can.
describe('the look of the result panel', () => {
  const serve = useServer();
  after(() => Promise.all([setTheme('dark'), resize()]));

  for (const models of [['prose'], ['calls', 'tokens'], ['error']]) {
    it(`takes the theme's colours and fits a narrow column: ${models.join(', ')}`, async () => {
      await serve(({ body }) => stream(...REPLIES[body.model]));
      await resize();
      await vscode.commands.executeCommand('workbench.action.closeSidebar');
      await vscode.commands.executeCommand('workbench.action.closeAuxiliaryBar');
      const { document } = await open('weather.chat.json', {
        ...CHAT,
        tools: [{ type: 'function', function: WEATHER }],
      });
      await command(
        'compare',
        document.uri,
        models.map((model) => ({ model })),
      );
      const page = await webview('.run');
      await reads(page, '.status', ...models.map((model) => (model === 'error' ? 'Failed' : 'Completed')));
      if (models.includes('tokens')) await page.locator('.tokens span').nth(3).hover();

      await inEveryLook(page, models[0]);
    });
  }
});
