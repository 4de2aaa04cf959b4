import { testRule } from '../../rule-tester';
import { closed, looseProperty, PORT, ROOT, strictProperty, STRING, withParameters } from '../requests';

testRule('unknown-keyword', {
  clean: {
    'keywords of other dialects': looseProperty({ ...STRING, example: 'Brest', nullable: true, 'x-type': 1 }),
    'a property with an odd name': withParameters(closed({ requird: STRING })),
  },
  flagged: {
    'a typo': {
      body: looseProperty({ ...STRING, descripton: 'Where' }),
      at: `${PORT}/descripton`,
      underlines: '"descripton"',
      message: /Did you mean "description"/,
      suggestions: { 'Rename to "description"': looseProperty({ ...STRING, description: 'Where' }) },
    },
    'snake_case in a strict schema, once': {
      body: strictProperty(STRING, { additionalProperties: undefined, additional_properties: false }),
      at: `${ROOT}/additional_properties`,
      underlines: '"additional_properties"',
      message: /"additionalProperties"/,
      suggestions: { 'Rename to "additionalProperties"': strictProperty(STRING) },
    },
  },
});
