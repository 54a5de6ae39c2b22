import { expect, it } from 'vitest';
import { estimateTokens } from '../../../base/tokens.ts';
import { sections } from './sections.ts';

it('covers a long page once, in sections that fit and start at headings', () => {
  const texts = Array.from({ length: 300 }, (_, i) =>
    i % 5 ? `Paragraph ${i} says a little more.` : `## Part ${i}`,
  );
  const page = {
    title: 'Long',
    url: 'https://example.com/',
    passages: texts.map((markdown) => ({ markdown })),
    gaps: [],
  };
  const readings = sections(page, 900, []);
  const sent = readings.map(({ text, source }) =>
    source.passages.map(({ start, end }) => text.slice(start, end)),
  );

  expect(readings.length).toBeGreaterThan(5);
  expect(sent.flat()).toEqual(texts);
  expect(readings.flatMap(({ source }) => source.passages.map(({ n }) => n))).toEqual(
    texts.map((_, i) => i + 1),
  );
  for (const [first] of sent) expect(first).toMatch(/^## /);
  for (const { text } of readings) expect(estimateTokens(text)).toBeLessThanOrEqual(900);
});
