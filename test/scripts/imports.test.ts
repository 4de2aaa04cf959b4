import assert from 'node:assert/strict';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

/** By file, the files of src/ that it imports once types are erased. */
function importGraph() {
  const { metafile } = buildSync({
    absWorkingDir: join(__dirname, '../..'),
    entryPoints: ['src/**/*.ts'],
    outdir: 'dist',
    bundle: true,
    platform: 'node',
    packages: 'external',
    external: ['./generated/*'],
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const inputs = Object.entries(metafile.inputs);
  return new Map(inputs.map(([file, { imports }]) => [file, imports.map(({ path }) => path)]));
}

function cyclesIn(graph) {
  const cycles = [];
  const done = new Set();
  const visit = (file, way) => {
    if (way.includes(file)) cycles.push([...way.slice(way.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) {
      for (const imported of graph.get(file) ?? []) visit(imported, [...way, file]);
      done.add(file);
    }
  };
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

describe('the imports of src/', () => {
  it('form no cycle at run time', () => {
    const graph = importGraph();
    assert.ok(graph.get('src/json/edit.ts').includes('src/json/draft.ts'));
    assert.deepEqual(cyclesIn(graph), []);
  });
});
