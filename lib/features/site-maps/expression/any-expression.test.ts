import fc from 'fast-check';
import jsonata from 'jsonata';
import { expect, test } from 'vitest';
import { jsonWith } from '../../../../tests/support/arbitraries.ts';
import { attempt } from '../../../base/failure.ts';
import { checkExpression, evaluate } from './evaluate.ts';
import { fillSlots } from './slots.ts';

const ROOT = { rows: [{ n: 1, s: 'ab' }, { n: 2 }, { n: 1, s: 'ab' }], s: 'a b', none: null };

const pick = (list: string) => fc.constantFrom(...list.split(' '));
const atom = pick('rows rows.n rows.s s none missing $ ** 0 2 -1 "a" "" true null /a|b/ /(a)(x)?/i $string');
const { expression } = fc.letrec((tie) => {
  const part = tie('expression');
  const functions = pick(
    'distinct count string match replace split contains append sort keys merge lookup map filter join pad each zip',
  );
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      atom,
      fc.tuple(part, pick('. & + = != < and in ~>'), part).map((parts) => `(${parts.join(' ')})`),
      fc.tuple(functions, fc.array(part, { maxLength: 3 })).map(([name, args]) => `$${name}(${args})`),
      fc
        .tuple(part, part)
        .chain(([a, b]) =>
          fc.constantFrom(`[${a}, ${b}]`, `${a}[${b}]`, `{"k": ${a}}`, `$map(${a}, function($v) { ${b} })`),
        ),
    ),
  };
});

test('the guards change no result of the language', async () => {
  await fc.assert(
    fc.asyncProperty(
      expression.filter(
        (source) => !/\$string(?!\()|\//.test(source) || /^\$(?:match|replace|split|contains)\(/.test(source),
      ),
      async (source) => {
        const plain = await attempt(async () =>
          JSON.stringify(await jsonata(source).evaluate(structuredClone(ROOT))),
        );
        const guarded = await attempt(async () =>
          JSON.stringify(await evaluate(source, structuredClone(ROOT), 1e6)),
        );
        expect(guarded.ok && guarded.value).toBe(plain.ok && plain.value);
      },
    ),
    { seed: 11, numRuns: 300 },
  );
});

test('any text in a slot gives JSON or a named fault, and a fault of syntax is found before it runs', async () => {
  const scraps = fc.array(fc.oneof(expression, pick('( ) [ ] { } " ` / % @ # ^ | ; := ? : {% %} \\ /*')), {
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(scraps, async (parts) => {
      const source = parts.join(' ');
      const checked = await attempt(() => checkExpression(source));
      const filled = await attempt(() => fillSlots(`{%${source}%}`, structuredClone(ROOT)));
      if (!checked.ok)
        expect(filled).toEqual({ ok: false, failure: { ...checked.failure, code: 'invalid_expression' } });
      else if (!filled.ok) expect(filled.failure.code).toMatch(/^expression_/);
      else expect([filled.value ?? null]).toEqual(JSON.parse(JSON.stringify([filled.value])));
    }),
    { seed: 11, numRuns: 300 },
  );
});

test('JSON with no slot stays as it is, and what a slot yields is only ever data', async () => {
  const plain = jsonWith(['{', '%']).filter((json) => !/\{%|%\}/.test(JSON.stringify(json)));
  await fc.assert(
    fc.asyncProperty(plain, jsonWith(['{% 1 %}', '{%']), async (template, value) => {
      const filled = await fillSlots([template, '{% input %}'], { input: { value } });
      expect(JSON.stringify(filled)).toBe(JSON.stringify([template, { value }]));
    }),
    { seed: 11, numRuns: 200 },
  );
});
