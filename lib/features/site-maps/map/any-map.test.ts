import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonWith, mutationsOf } from '../../../../tests/support/arbitraries.ts';
import { mapOf, SHOP, siteOf, staticAction, workflowAction } from '../../../../tests/support/site.ts';
import { SidelongError } from '../../../base/failure.ts';
import { schemaFlaw, violations } from '../../../base/json-schema.ts';
import { urlMatches } from './match.ts';

const VALID = mapOf(
  [
    staticAction('guide', { text: 'Hello' }),
    {
      name: 'look',
      x_actions: {
        handler: 'page.info',
        binding: { arguments: { a: { b: 1 } }, target_url_contains: 'cart' },
      },
    },
    workflowAction(
      'add',
      [
        {
          id: 'a',
          primitive: 'page.info',
          when: '{% input.n %}',
          settle_after: { locator: { selector: 'p' } },
        },
        {
          id: 'b',
          primitive: 'text.insert',
          for_each: '{% [1, 2] %}',
          max_items: 2,
          args: { text: '{% item %}' },
        },
        {
          id: 'c',
          primitive: 'page.info',
          retry_until: '{% steps.c.ok %}',
          max_attempts: 2,
          after_each: { primitive: 'viewport.scroll', args: {} },
        },
        { id: 'd', primitive: 'actions.site', args: { mode: 'call', action: 'guide' }, on_error: 'continue' },
        { id: 'e', primitive: 'marker.query', args: { id: 'top' } },
      ],
      { n: '{% input.n %}' },
      {
        input_schema: {
          type: 'object',
          required: ['n'],
          properties: {
            n: { type: 'integer', minimum: 0 },
            s: { type: 'string', pattern: '^a', enum: ['a'] },
          },
          additionalProperties: false,
        },
      },
    ),
  ],
  {
    prompt: { mission: 'Shop' },
    requires: { primitive_dictionary: { blocked_primitives: ['browser.run_javascript'] } },
    x_actions: { files: [{ id: 'skill', path: 'SKILL.md' }] },
    state_projections: [
      {
        name: 'cart',
        scope: { url_matches: '*cart*' },
        snapshot: {
          version: 1,
          source: 'dom',
          extract: [{ id: 'rows', selector: 'li', fields: { name: { selector: 'b' } } }],
          projection: { language: 'jsonata', expression: '{"url": url}' },
          output_schema: { type: 'object', required: ['url'], properties: { url: { type: 'string' } } },
        },
        summaries: [{ name: 'agent_context', expression: 'state', input_schema: { type: 'object' } }],
        postconditions: { add: { verify: { expression: 'state.url' } } },
        markers: [{ id: 'top', type: 'pointer', recipe: [{ primitive: 'page.info' }] }],
      },
    ],
  },
);

/** Loads `content` as a site's map and uses all that it offers. Gives the problems, and the failures of the calls. */
async function exercise(content) {
  const site = await siteOf({ [`${SHOP}/actions.json`]: content, [`${SHOP}/SKILL.md`]: '---\na: b\n---' });
  const results = [];
  for (const mode of ['list', 'state_read', 'state_summary', 'state_diff'])
    results.push(await site.run({ mode }));
  results.push(
    await site.run({ mode: 'list', max_bytes: 200 }),
    await site.run({ mode: 'list', query: 'add' }),
  );
  for (const { name } of results[0].actions) results.push(await site.call(name, { n: 1, s: 'a' }));
  return { ...site.report, failures: results.flatMap((result) => (result?.error?.code ? result.error : [])) };
}

async function expectMapOrCause(content) {
  const { maps, problems, failures } = await exercise(content);
  if (!maps) expect(problems).toContainEqual(expect.objectContaining({ severity: 'error' }));
  // These are the codes of an error that nothing expected.
  expect(JSON.stringify(failures)).not.toMatch(/"code":"(?:handler_failed|unexpected)"/);
}

test('the map that is mutated is sound to begin with', async () => {
  expect(await exercise(VALID)).toMatchObject({ maps: 1, actions: 3, problems: [], failures: [] });
});

test.each([
  ['any JSON', jsonWith(['protocol', 'actions.json', 'tools']).map((json) => JSON.stringify(json)), 50],
  ['a map with any parts replaced', mutationsOf(VALID), 120],
  [
    'a map with any text spliced in',
    fc
      .tuple(fc.nat(2000), fc.nat(3), fc.string({ maxLength: 3 }))
      .map(([at, cut, text]) => [...JSON.stringify(VALID)].toSpliced(at, cut, text).join('')),
    50,
  ],
])('%s loads or is refused with a cause, and what loads can be used', async (_name, contents, numRuns) => {
  await fc.assert(fc.asyncProperty(contents, expectMapOrCause), { seed: 11, numRuns });
});

test('any schema checks any value, or says why it cannot', () => {
  const json = jsonWith(
    `type object array string properties required items enum const pattern patternProperties additionalProperties
    allOf anyOf oneOf not if then contains dependencies dependentRequired propertyNames multipleOf uniqueItems
    minimum maxLength $ref $defs $id $anchor $recursiveRef # #/properties a (`.split(/\s+/),
  );
  const schemas = json.filter((value) => value?.constructor === Object);
  fc.assert(
    fc.property(schemas, jsonWith(['a']), (schema, value) => {
      try {
        const faults = violations(schema, value);
        if (schemaFlaw(schema)) expect(faults).toHaveLength(1);
      } catch (error) {
        expect(error).toBeInstanceOf(SidelongError);
      }
    }),
    { seed: 11, numRuns: 2000 },
  );
});

test('a glob matches exactly what the same regular expression does', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(text('a', 'B', '/'), text('A', 'b', '/', '*'), (url, glob) => {
      expect(urlMatches(url, glob)).toBe(new RegExp(`^${glob.replaceAll('*', '.*')}$`, 'i').test(url));
    }),
    { seed: 11, numRuns: 1000 },
  );
});
