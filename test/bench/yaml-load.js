// The peer of discovery: parses each YAML file below the current folder, and does nothing with it.
const { readdirSync, readFileSync } = require('node:fs');
const { load } = require('js-yaml');

const files = readdirSync('.', { recursive: true }).filter((name) => /\.ya?ml$/.test(name));
let refused = 0;
for (const name of files) {
  try {
    load(readFileSync(name, 'utf8'));
  } catch {
    refused += 1;
  }
}
console.log(`${files.length} files, ${refused} refused`);
