import assert from 'node:assert/strict';
import { join } from 'node:path';
import { answering } from '../support/server';
import { CHAT, click, command, ended, reads, run, useServer } from './panel-support';
import {
  afterRestart,
  beforeRestart,
  freshWorkspace,
  open,
  pick,
  quickPickItems,
  webview,
  workspaceRoot,
} from './support';

describe('history across a restart', () => {
  beforeRestart(() => {
    const serve = useServer();

    it('records a run', async () => {
      await freshWorkspace('history');
      await serve(answering('Cold.'));
      await ended(await run('kept.chat.json', CHAT));
      const listed = command('showHistory');
      await pick('Cold.');
      await listed;
    });
  });

  afterRestart(() => {
    it('reopens it, and can continue from it', async () => {
      const { document } = await open(join(workspaceRoot, 'history', 'kept.chat.json'), CHAT);
      const listed = command('showHistory');
      assert.equal((await quickPickItems()).length, 1);
      await pick('Cold.');
      await listed;
      const page = await webview('.run');
      await reads(page, '.body', 'Cold.');
      await click(page, 'Events', 'tab');
      assert.match(await page.innerText('#events code'), /^data: /);
      await command('continue', document.uri);
      assert.equal(JSON.parse(document.getText()).messages[1].content, 'Cold.');
    });
  });
});
