import { asArray, objectsIn, type JsonObject } from '../json/value';
import { eitherOf } from '../text/wording';
import { refuses, type Fact, type Found } from './fact';

// Refusals that several providers have in the same form.

/** Fields that a closed object lacks. The server refuses them even as null, which is how SDKs write what is not set. */
export const lacks = (places: string, details?: Parameters<typeof refuses>[1]): Fact[] => [
  refuses(places, details),
  refuses(places, { values: [null], removable: true, rule: 'refused-field' }),
];

/** What a reply of OpenAI's or of another server leaves in an assistant message that is sent back as it came. */
export const REPLY_MEMBERS = 'refusal annotations audio reasoning_content reasoning_details provider_specific_fields';

/** The places of some members within each of some objects. */
export const within = (objects: string, members: string): string =>
  objects
    .split(' ')
    .flatMap((object) => members.split(' ').map((member) => `${object}.${member}`))
    .join(' ');

export const EFFORT = 'reasoning_effort reasoning.effort';

export const noEffort = (unsure = false): Fact =>
  refuses(EFFORT, { what: 'a reasoning effort', advice: 'Remove it.', rule: 'unsupported-reasoning', unsure });

export const onlyEfforts = (efforts: string[], suggest: string): Fact =>
  refuses(EFFORT, {
    type: 'string',
    except: efforts,
    suggest,
    advice: `It takes ${eitherOf(efforts)}.`,
    rule: 'unsupported-reasoning',
  });

export const notTextModels = (models: RegExp): Fact =>
  refuses('model', {
    values: [models],
    advice: 'This model needs a different API. Choose a text model.',
    rule: 'wrong-endpoint',
  });

export const hasTools = ({ body }: Found): boolean => asArray(body.tools).length > 0;

/** For an assistant message's content. */
export const callsNoTool = ({ parent }: Found): boolean => asArray(parent.tool_calls).length === 0;

export const needsParameters = (places: string): Fact =>
  refuses(places, {
    type: 'object',
    when: ({ value }) => Object.keys(value!).every((key) => /^(type|name|description|strict)$/.test(key)),
    what: 'a function with no "parameters"',
    advice: 'Add "parameters": { "type": "object", "properties": {} }.',
    rule: 'missing-field',
    unsure: true,
  });

/** A limit on the images in a whole chat. It is reported at the first one too many. */
export function mostImages(most: number, unsure = false): Fact {
  const firstTooMany = new WeakMap<JsonObject, JsonObject | null>();
  return refuses('messages[].content[image_url]', {
    when({ body, value }) {
      if (!firstTooMany.has(body)) firstTooMany.set(body, imagesIn(body)[most] ?? null);
      return value === firstTooMany.get(body);
    },
    what: `more than ${most} images in one request`,
    advice: 'Images in earlier messages count too.',
    rule: 'provider-limit',
    unsure,
  });
}

const imagesIn = ({ messages }: JsonObject): JsonObject[] =>
  objectsIn(messages).flatMap(([, { content }]) =>
    objectsIn(content).flatMap(([, part]) => (part.type === 'image_url' ? [part] : [])),
  );
