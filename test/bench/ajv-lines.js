// The peer of linting a Batch file: parses each line, and applies a schema to its body.
const { createReadStream, readFileSync } = require('node:fs');
const { createInterface } = require('node:readline');
const Ajv = require('ajv');

const [schema, file] = process.argv.slice(2);
const validate = new Ajv({ strict: false }).compile(JSON.parse(readFileSync(schema, 'utf8')));
let [lines, invalid] = [0, 0];
createInterface(createReadStream(file))
  .on('line', (line) => {
    lines += 1;
    if (!validate(JSON.parse(line).body)) invalid += 1;
  })
  .on('close', () => console.log(`${lines} lines, ${invalid} invalid`));
