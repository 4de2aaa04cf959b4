import { isObject, type JsonObject } from '../json/value';
import { Lines } from '../text/lines';
import type { ParsedText } from '../json/parse';
import { Refusal } from '../text/refusal';

/** The request in a text. Refuses a text whose meaning is in doubt. */
export function bodyOf({ value, problems, text }: ParsedText): JsonObject {
  const problem = problems.find(({ cause }) => cause !== 'comment' && cause !== 'trailing-comma');
  if (problem) throw new Refusal(`Line ${new Lines(text).positionAt(problem.start).line}: ${problem.message}`);
  if (!isObject(value)) throw new Refusal('The file does not hold a JSON object.');
  return value;
}
