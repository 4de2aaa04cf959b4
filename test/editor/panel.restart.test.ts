import assert from 'node:assert/strict';
import { join } from 'node:path';
import { answering, gate, startServer } from '../support/server';
import { CHAT, click, command, ended, reads, run, useServer } from './panel-support';
import {
  afterRestart,
  beforeRestart,
  freshWorkspace,
  open,
  pick,
  quickPickItems,
  screenshot,
  webview,
  workspaceRoot,
  write,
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

describe('a run that a restart cuts short', () => {
  const path = join(workspaceRoot, 'history', 'cut.chat.json');

  beforeRestart(() => {
    it('is under way when the editor ends', async () => {
      // Closing this server would end the run, so it ends with the editor.
      const { baseUrl } = await startServer((request) =>
        answering(...(request.body.model === 'quick' ? ['Cold.'] : ['So', ' far', gate()]))(request),
      );
      write('llmreq.json', { endpoints: { local: { baseUrl } }, routes: [{ files: '**', endpoint: 'local' }] });
      const { document } = await open(path, CHAT);
      await command('compare', document.uri, [{}, { model: 'quick' }]);
      const page = await webview('.run + .run');
      await reads(page, '.body', 'So far', 'Cold.');
      await reads(page, '.status', 'Streaming', 'Completed');
    });
  });

  afterRestart(() => {
    it('is a Stopped entry with what had arrived, and can be continued', async () => {
      const { document } = await open(path, CHAT);
      await command('showResult');
      const page = await webview('.run + .run');
      await reads(page, '.status', 'Stopped', 'Completed');
      await reads(page, '.body', 'So far', 'Cold.');
      await screenshot('stopped-by-restart');
      const continued = command('continue', document.uri);
      await pick('So far');
      await continued;
      assert.equal(JSON.parse(document.getText()).messages[1].content, 'So far');
    });
  });
});
