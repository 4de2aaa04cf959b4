import type { Session } from '../../../scripts/editor/session';

export const session: Session = JSON.parse(process.env.LLMREQ_TEST_SESSION!);

/** In a *.restart.test.ts file: tests for the first of two launches on one profile and workspace. */
export function beforeRestart(tests: () => void) {
  if (!session.restarted) describe('before a restart', tests);
}

export function afterRestart(tests: () => void) {
  if (session.restarted) describe('after a restart', tests);
}
