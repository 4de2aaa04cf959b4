// The peer of discovery: parses each YAML file below the current folder, and does nothing with it.
const { readdirSync, readFileSync } = require('node:fs');
const { load, YAML11_SCHEMA } = require('js-yaml');

const files = readdirSync('.', { recursive: true }).filter((name) => /\.ya?ml$/.test(name));
for (const name of files) {
  try {
    // The default schema stops at the first !!binary, which most recorders write.
    load(readFileSync(name, 'utf8'), { schema: YAML11_SCHEMA });
  } catch (error) {
    console.error(`${name}: ${error.reason}`);
  }
}
console.log(`${files.length} files`);
