import fc from 'fast-check';
import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import { answerExtractively, summarizeExtractively } from './extractive.ts';

const page = (title: string, texts: string[]) => ({
  title,
  url: 'https://example.com/',
  passages: texts.map((markdown) => ({ markdown })),
  gaps: [],
});
const passage = ({ text, source }, n: number) => {
  const { start, end } = source.passages.find((entry) => entry.n === n);
  return text.slice(start, end);
};

const bees = page('How bees survive the winter', [
  '[Home](/) [Bees](/b) [Winter](/w) [Honey shop](/s) [About the bees](/a)',
  'We use cookies to improve your visit to our pages about bees in winter. By going on you agree to that.',
  '# How bees survive the winter',
  'Honey bees survive the winter by forming a tight cluster around their queen. My uncle once owned a rusty green bicycle with a wicker basket on it.',
  'The cluster stays warm because the bees shiver their flight muscles, as hives on Mt. Hymettus show.[4]',
  '## Food',
  'A colony eats about twenty kilograms of stored honey to keep the cluster warm until spring.',
  '## What kills a colony?',
  'Damp air and mites are the usual causes, far more often than frost.',
  '```\nwarm(cluster, bees, winter)\n```',
]);

describe('a summary with no model', () => {
  const table = (from: number, cell = '[Dover](/d)|a \\| b|') =>
    ['|Port|Berth|Note|Depth|', '|-|-|-|-|', ...[0, 1, 2, 3, 4].map((i) => `|${cell}|${from + i}|`)].join(
      '\n',
    );

  it('shows a page that is a table as its first rows under their columns', () => {
    const { markdown } = summarizeExtractively(page('Ports', [`# Ports\n${table(1)}`, table(6)]), []);
    const [{ header, rows }] = marked.lexer(markdown);
    expect(header.map(({ text }) => text)).toEqual(['Port', 'Berth', 'Note', 'Depth']);
    expect(rows.map((cells) => cells.map(({ text }) => text))).toEqual([
      ...[1, 2, 3, 4, 5, 6, 7].map((depth) => ['Dover', 'a | b', '', `${depth}`]),
      ['…', '', '', ''],
    ]);
    expect(markdown).toMatch(/\n\[1\] \[2\]$/);
  });

  it('keeps to sentences when a table is only part of a page, or holds prose', () => {
    const mixed = page(bees.title, [...bees.passages.map(({ markdown }) => markdown), table(1)]);
    const posts = page('Posts', [
      table(1, `Ann|${'The harbour was dredged again this spring. '.repeat(9)}|`),
    ]);
    for (const content of [mixed, posts]) expect(summarizeExtractively(content, []).markdown).toMatch(/^- /);
  });

  it('gives central sentences in page order, each citing its passage', () => {
    const { markdown, reading } = summarizeExtractively(bees, []);
    const items = [...markdown.matchAll(/^- (.*) \[(\d+)\]$/gm)];
    expect(items.map(([, text]) => text)).toEqual([
      'Honey bees survive the winter by forming a tight cluster around their queen.',
      'The cluster stays warm because the bees shiver their flight muscles, as hives on Mt. Hymettus show.',
      'A colony eats about twenty kilograms of stored honey to keep the cluster warm until spring.',
    ]);
    for (const [, text, n] of items) expect(passage(reading, Number(n))).toContain(text);
  });

  it('gives the first entries of a list that has no prose', () => {
    const films = ['Dune', 'Up', 'Jaws', 'Heat', 'Alien'].map(
      (name) => `### [${name}](/${name})\nRated 8\nAdd to list`,
    );
    const { markdown } = summarizeExtractively(
      page('Films', ['- [Home](/)\n- [Charts](/c)', '# Top films', ...films]),
      [],
    );
    expect(markdown.split('\n').slice(0, 3)).toEqual([
      '- Top films [1]',
      '- Dune · Rated 8 [2]',
      '- Up · Rated 8 [3]',
    ]);
  });

  it('keeps cookies when they are the subject', () => {
    const recipe = page('Oat cookies', [
      'Bake the cookies for twelve minutes, until their edges turn brown.',
    ]);
    expect(summarizeExtractively(recipe, []).markdown).toContain('Bake the cookies');
  });

  it('works in a language with no spaces', () => {
    const { markdown } = summarizeExtractively(
      page('富士山', [
        '当サイトはクッキーを使用して富士山の情報を表示しています。',
        '富士山は日本で最も高い山で、静岡県と山梨県にまたがる火山である。昼は麺だった。富士山には毎年夏に多くの登山者が日本の各地から訪れる。',
        '火山としての富士山が最後に噴火したのは江戸時代のことである。',
      ]),
      [],
    );
    expect(markdown.split('\n')).toHaveLength(3);
    expect(markdown).not.toMatch(/クッキー|麺/);
  });

  it('draws on the whole of a huge page', () => {
    const texts = Array.from(
      { length: 20_000 },
      (_, i) => `Entry ${i} records item${i} and thing${i} beside place${i}.`,
    );
    texts.fill(
      'The lighthouse keeper tended the lighthouse lamp on every night of that long year.',
      19_000,
      19_020,
    );
    expect(summarizeExtractively(page('The lighthouse keeper', texts), []).markdown).toContain(
      'lighthouse lamp',
    );
  });
});

describe('an answer with no model', () => {
  it('quotes the best passage first, under its heading', () => {
    expect(answerExtractively(bees, 'How much honey does a colony eat?', []).markdown).toMatch(
      /^\*\*Food\*\*\n\n> A colony eats about twenty kilograms .* \[\d\]/,
    );
  });

  it('answers a matching heading with what follows it', () => {
    expect(answerExtractively(bees, 'what kills them', []).markdown).toContain('> Damp air and mites');
  });

  it.each([
    [['## Reload\nTo reload it, run:\n```\nkill -HUP *\n```']],
    [['## Reload\nTo reload it, run:', '```\nkill -HUP *\n```']],
  ])('shows the command that a match announces', (texts) => {
    expect(answerExtractively(page('Manual', texts), 'How do I reload?', []).markdown).toContain(
      '**Reload**\n\n> To reload it, run: [1]\n\n```\nkill -HUP *\n```',
    );
  });

  it('finds a price that is not called one', () => {
    const shop = page('Kettle', ['A steel kettle with a whistle.', 'Now 24,90 €']);
    expect(answerExtractively(shop, 'How much does it cost?', []).markdown).toBe('> Now 24,90 € [1]');
  });

  it('says that nothing matches when only function words do', () => {
    const { markdown, reading } = answerExtractively(bees, 'What is the capital of Peru?', []);
    expect(markdown).toMatch(/^Nothing on this page matches/);
    expect(reading.source.passages).toEqual([]);
  });

  it('names the words that it did not find', () => {
    expect(answerExtractively(bees, 'mites in Peru', []).markdown).toMatch(/do not mention: peru\.$/);
  });

  it.each(['What is this page about?', 'Summarize the key points', 'tl;dr'])(
    'summarizes for "%s"',
    (question) => {
      expect(answerExtractively(bees, question, [])).toEqual(summarizeExtractively(bees, []));
    },
  );

  it('never lets page text become markup', () => {
    const unit = fc.constantFrom(
      ...'*_`#>-+=|~!()[]<& \n',
      '1. ',
      '<b>',
      'https://a.example',
      'www.a.example',
      'a@b.example',
      'x',
    );
    fc.assert(
      fc.property(fc.string({ unit, size: 'medium' }), (noise) => {
        const content = page('Noise', [`The needle is here ${noise.replace(/[[\]`\\]/g, '\\$&')}`]);
        for (const { markdown } of [
          answerExtractively(content, 'needle', []),
          summarizeExtractively(content, []),
        ]) {
          expect(marked.parse(markdown).replace(/<\/?(?:p|ul|li|br|blockquote)>/g, '')).not.toContain('<');
        }
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});
