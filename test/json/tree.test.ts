import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { lazyTree } from '../../src/json/tree';

const outline = ({ type, offset, length, value, parent, children }) => ({
  type,
  offset,
  length,
  value,
  parentAt: parent?.offset,
  children: children?.map(outline),
});

describe('lazyTree', () => {
  it("is jsonc-parser's tree, whatever lies between the tokens", () => {
    const gap = fc.constantFrom('', ' ', '\r\n\t', '/* ] " } */', '// { [ "\n', '/**/', '// \u2028 ]\n');
    const spaced = (token) => fc.tuple(gap, token, gap).map((pieces) => pieces.join(''));
    const string = fc.string({ unit: fc.constantFrom(...'a"\\/*{}[],:é') }).map((text) => JSON.stringify(text));
    const listOf = (item, [open, close]) =>
      fc
        .tuple(fc.array(item, { maxLength: 3 }), fc.boolean(), gap)
        .map(([items, trails, last]) => open + items.join() + (trails && items.length ? ',' : '') + last + close);
    const { value } = fc.letrec((tie) => ({
      value: spaced(
        fc.oneof(
          { maxDepth: 4 },
          fc.oneof(string, fc.constantFrom('null', 'true', 'false', '-0', '1.5e3', '9223372036854775807')),
          listOf(tie('value'), '[]'),
          listOf(
            fc.tuple(spaced(string), tie('value')).map((pair) => pair.join(':')),
            '{}',
          ),
        ),
      ),
    }));
    const property = fc.property(value, (text) => {
      assert.deepEqual(outline(lazyTree(text)), outline(parseTree(text, [], { allowTrailingComma: true })));
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });
});
