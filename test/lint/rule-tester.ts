import assert from 'node:assert/strict';
import { applyMend } from '../../src/lint/fix';
import { lint } from '../../src/lint/lint';
import { PROVIDERS } from '../../src/providers/providers';
import { toPointer } from '../../src/request/json';
import { ParsedText } from '../../src/request/parse';

export const TODAY = '2026-12-31';

/** Lints a text, or a body written as JSON, through the whole engine. `provider` is an id. */
export function lintBody(body, { kind = 'chat', provider = 'openai', today = TODAY, ...rest } = {}) {
  const parsed = new ParsedText(typeof body === 'string' ? body : JSON.stringify(body, null, 2));
  return { parsed, findings: lint(parsed, { kind, provider: PROVIDERS[provider], today, ...rest }) };
}

/**
 * Table tests for a rule. A case is `{ body, kind, provider, today, models }`, over the table's `defaults`; a clean case
 * may be just a body. A flagged case adds what its one finding must be:
 *
 * - `at`: the JSON Pointer, and optionally `underlines`: the text marked
 * - `message`: a string, or a pattern
 * - `severity`, where it is not the rule's usual one
 * - `fixed`: the body after the fix, and `suggestions`: the body after each, by title. Each that is offered must be stated.
 * - `alongside`: the other rules that also find an error in this body
 */
export function testRule(rule, { defaults = {}, clean, flagged }) {
  const own = (findings) => findings.filter((finding) => finding.rule === rule.id);

  describe(rule.id, () => {
    for (const [name, given] of Object.entries(clean)) {
      it(`passes ${name}`, () => {
        const { body, ...options } = { ...defaults, ...(given.body ? given : { body: given }) };
        assert.deepEqual(own(lintBody(body, options).findings), []);
      });
    }

    for (const [name, given] of Object.entries(flagged)) {
      it(`flags ${name}`, () => {
        const { body, at, underlines, message, severity = rule.severity, ...rest } = { ...defaults, ...given };
        const { fixed, suggestions = {}, alongside = [], ...options } = rest;
        const { parsed, findings } = lintBody(body, options);
        const others = findings.filter((finding) => finding.rule !== rule.id && finding.severity === 'error');
        assert.deepEqual([...new Set(others.map((other) => other.rule))], alongside, others[0]?.message);
        assert.deepEqual(own(findings).map(pointerOf), [at]);

        const [finding] = own(findings);
        assert.equal(finding.severity, severity);
        (message instanceof RegExp ? assert.match : assert.equal)(finding.message, message);
        if (underlines) assert.equal(parsed.text.slice(finding.start, finding.end), underlines);

        const after = (mend) => {
          const mended = lintBody(applyMend(parsed, mend), options);
          const stays = own(mended.findings).some((left) => pointerOf(left) === at && left.message === finding.message);
          assert.ok(!stays, `"${mend.title}" leaves the finding`);
          return mended.parsed.value;
        };
        assert.deepEqual(finding.fix && after(finding.fix), plain(fixed));
        assert.deepEqual(
          Object.fromEntries(finding.suggestions.map((mend) => [mend.title, after(mend)])),
          plain(suggestions),
        );
      });
    }
  });
}

const pointerOf = ({ path }) => toPointer(path);

/** Lets a case leave a member out by setting it to undefined. */
const plain = (value) => value && JSON.parse(JSON.stringify(value));
