import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { CATALOGUE } from '../../src/lint/catalogue';
import { lintBody } from '../lint/rule-tester';
import { examplesOf } from './rule-pages';

describe('the pages of the rules', () => {
  it('are one for each rule', () => {
    assert.deepEqual(readdirSync('docs/rules').sort(), CATALOGUE.map(({ id }) => `${id}.md`).sort());
  });

  it('are all in the list, with their severity and summary', () => {
    const rows = readFileSync('docs/rules.md', 'utf8').match(/^\| \[.*/gm);
    const expected = CATALOGUE.map(
      ({ id, severity, summary }) => `| [${id}](rules/${id}.md) | ${severity} | ${summary} |`,
    );
    assert.deepEqual(rows.sort(), expected.sort());
  });

  // A file that cannot be read cannot be shown.
  for (const { id } of CATALOGUE.filter((rule) => rule.id !== 'unreadable')) {
    it(`show ${id} truly`, () => {
      const [flagged, clean] = examplesOf(id).map(({ text, ...options }) => lintBody(text, options).findings);
      assert.ok(flagged.some(({ rule }) => rule === id));
      assert.deepEqual(
        clean.filter(({ rule, severity }) => rule === id || severity !== 'hint'),
        [],
      );
    });
  }
});
