import assert from 'node:assert/strict';
import { escapedPaste } from '../../src/language/escaped-paste';
import { marked } from './support';

function paste(source, pasted) {
  const { parsed, selections } = marked(source);
  return escapedPaste(parsed, selections[0], pasted);
}

describe('an ordinary paste', () => {
  it('needs escaping if it would break a string', () => {
    assert.deepEqual(paste('{"a": "‸"}', '{"b": 1}'), { text: '{\\"b\\": 1}', isNeeded: true });
    assert.deepEqual(paste('{"a": "x«y»"}', 'one\r\ntwo'), { text: 'one\\ntwo', isNeeded: true });
    assert.deepEqual(paste('{"a": "‸"}', 'C:\\Users'), { text: 'C:\\\\Users', isNeeded: true });
  });

  it('may be escaped, but need not be, if it is escaped already', () => {
    assert.deepEqual(paste('{"a": "‸"}', 'one\\ntwo'), { text: 'one\\\\ntwo', isNeeded: false });
  });

  it('is left alone if it is plain, or is not within the quotes of a value', () => {
    assert.equal(paste('{"a": "‸"}', 'plain'), undefined);
    for (const source of ['{"a": ‸"x"}', '{"a": "x"‸}', '{"a": «"x"»}', '{"a‸": "x"}', '{"a": ‸}', '{"a": "\\‸n"}']) {
      assert.equal(paste(source, '{"b": 1}'), undefined, source);
    }
  });
});
