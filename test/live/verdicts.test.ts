import assert from 'node:assert/strict';
import fc from 'fast-check';
import { valueAt } from '../../src/json/value';
import { KINDS } from '../../src/kinds/kind';
import { findViolations } from '../../src/lint/schema/violations';
import { profileOf } from '../../src/providers/profile';
import { PROVIDERS } from '../../src/providers/providers';
import { lintBody } from '../lint/rule-tester';
import { modelWithTools, refusalOf, SERVERS } from './support/servers';
import { trialsOf } from './support/trials';

/** For each kind. "Infinity" sends all that there are, which takes about half an hour. */
const COUNT = Number(process.env.LLMREQ_VARIATIONS ?? 300);
const SEED = 1;

/** The server says that the model lacks an ability. The file cannot show that, since a model may have any name. */
const isOfModel = (refusal) => /" does not support \w+|input is not supported/.test(refusal.replaceAll('\\', ''));

/**
 * The packaged servers are older than the source that the profiles were read from. This holds if the profile's list of
 * values has one that this server does not know yet: it refuses that value in the same words as one that we make up.
 */
async function isOfOlderRelease(provider, kind, { body, path: changed }, refusal) {
  const listed = [];
  profileOf(PROVIDERS[provider], kind).facts.visit(body, ({ verdict, except }, value, path) => {
    const isChanged = changed.every((step, at) => path[at] === step);
    if (verdict === 'refused' && except?.includes(value) && isChanged) listed.push({ value, path: [...path] });
  });
  for (const { value, path } of listed) {
    const madeUp = structuredClone(body);
    valueAt(madeUp, path.slice(0, -1))[path.at(-1)] = 'made_up';
    if ((await refusalOf(provider, kind, madeUp))?.replaceAll('made_up', value) === refusal) return true;
  }
  return false;
}

/** A server may pass over a wrong type or a missing field, but then the request does not do what it says. */
function isWrongTypeOrMissing({ rule }, kind, body) {
  // A field that is missing is reported as a misspelling, if another one stands in its place.
  if (rule === 'unknown-field') return findViolations(kind, body).some(({ is }) => is === 'missing');
  return rule === 'wrong-type' || rule === 'missing-field';
}

async function compare(provider, kind, variation) {
  const { body } = variation;
  const refusal = await refusalOf(provider, kind, body);
  const findings = lintBody(body, { kind, provider }).findings.filter(({ severity }) => severity !== 'hint');
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (!refusal) {
    const wrong = errors.find((error) => !isWrongTypeOrMissing(error, kind, body));
    return wrong ? { outcome: 'false error', detail: wrong.message } : { outcome: 'accepted' };
  }
  if (isOfModel(refusal)) return { outcome: 'refused for the model' };
  if (errors.length > 0) return { outcome: 'refused, an error' };
  // To call it ignored is no warning of a refusal.
  if (findings.some(({ rule }) => !rule.startsWith('ignored-'))) return { outcome: 'refused, a warning' };
  if (await isOfOlderRelease(provider, kind, variation, refusal)) return { outcome: 'refused by the older release' };
  return { outcome: 'missed', detail: refusal };
}

/** An equal share for each starting request. They keep their order, so that a server can reuse the prompt. */
function sampleOf(trials) {
  const share = Math.ceil(COUNT / trials.length);
  return trials.flatMap(({ variations }) => {
    const length = Math.min(share, variations.length);
    return fc.sample(fc.subarray(variations, { minLength: length, maxLength: length }), { seed: SEED, numRuns: 1 })[0];
  });
}

describe("lint's verdict and a real server's", function () {
  this.timeout(0);
  const model = modelWithTools();
  const providers = Object.keys(SERVERS);

  for (const kind of KINDS) {
    const trials = trialsOf(kind, model, providers);

    // Else a finding that every variation shares would stand for all their refusals.
    it(`agree that the ${kind} requests to start from are fine`, async () => {
      for (const provider of providers) {
        for (const { start } of trials) {
          const { findings } = lintBody(start, { kind, provider });
          const refusal = await refusalOf(provider, kind, start);
          assert.deepEqual(
            findings.filter(({ severity }) => severity !== 'hint'),
            [],
          );
          assert.ok(!refusal || isOfModel(refusal), refusal);
        }
      }
    });

    it(`agree on variations of ${kind} requests`, async () => {
      const variations = sampleOf(trials);
      const disagreements = [];
      const sendAll = async (provider) => {
        const counts = {};
        for (const variation of variations) {
          const { outcome, detail } = await compare(provider, kind, variation);
          counts[outcome] = (counts[outcome] ?? 0) + 1;
          if (detail) disagreements.push(`${provider}, ${outcome}: ${variation.change}: ${detail}`);
        }
        console.log(`      ${provider}, ${variations.length} sent: ${JSON.stringify(counts)}`);
      };
      await Promise.all(providers.map(sendAll));
      assert.deepEqual(disagreements, []);
    });
  }
});
