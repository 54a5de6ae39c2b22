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
      '- **A list of 5:** Top films [1]',
      '- Dune · Rated 8 [2]',
      '- Up · Rated 8 [3]',
    ]);
  });

  const points = (content) =>
    summarizeExtractively(content, [])
      .markdown.replace(/^- |\*\*|\\| \[\d+\]$/gm, '')
      .split('\n');

  it('gives a product its name, the price that holds, a description and facts', () => {
    const kettle = page('Fjord kettle | Shop', [
      'Free shipping over $50',
      '# Fjord kettle\nSave $5\n~~$29.99~~ $24.99',
      'The Fjord kettle boils a full jug of water in under three minutes, and switches itself off.',
      '|||\n|-|-|\n|Capacity|1.7 litres|\n|Power|3 kW|',
    ]);
    expect(points({ ...kettle, shape: { kind: 'product' } })).toEqual([
      'Product: Fjord kettle',
      'Price: $24.99',
      'The Fjord kettle boils a full jug of water in under three minutes, and switches itself off.',
      'Capacity: 1.7 litres',
      'Power: 3 kW',
    ]);
  });

  it('gives a listing its count and its range', () => {
    const prices = ['19,90', '1.299,00', '5,00', '240,00', '64,50', '80,00'];
    const cards = prices.map((price, i) => `## [Lamp ${i}](/lamp/${i})\n~~999,00 €~~ ${price} €`);
    expect(points(page('Lamps', ['# Desk lamps\n52 results', ...cards])).slice(0, 5)).toEqual([
      'A list of 6: Desk lamps',
      'In all: 52 results',
      'Cheapest: 5,00 €, Lamp 2',
      'Most expensive: 1.299,00 €, Lamp 1',
      'Lamp 0 · 19,90 €',
    ]);
  });

  it('gives a thread its question, the accepted answer and a main reply', () => {
    const fix = 'Replace the rubber seal under the lid, since it hardens after a few years.';
    const posts = [
      'Why does my kettle drip from the lid when I pour?',
      'You may be filling the kettle above the line, which makes the lid drip.',
      'Thanks, I tried that with my kettle lid and it still drips a lot.',
      `> Why does my kettle drip from the lid when I pour?\n${fix}`,
    ].map((text, i) => `user${i}\n${i + 2} days ago\n${text}`);
    const thread = page('Dripping kettle', ['# Dripping kettle', ...posts]);
    expect(points({ ...thread, shape: { kind: 'thread', accepted: `user3 ${fix}` } })).toEqual([
      'Topic: Dripping kettle',
      'Question: Why does my kettle drip from the lid when I pour?',
      `Accepted answer: ${fix}`,
      'Reply: You may be filling the kettle above the line, which makes the lid drip.',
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
  const answer = async (content, question, compare) =>
    (await answerExtractively(content, question, [], compare)).markdown;

  it('gives the answering sentence first, under its heading, with the answer in bold', async () => {
    expect(await answer(bees, 'How much honey does a colony eat?')).toMatch(
      /^\*Food\*\n\n> A colony eats about \*\*twenty\*\* kilograms .* \[\d\]/,
    );
  });

  it.each([
    ['When did the pier open?', 'It rained a lot. The pier, 410 m long, opened on 3 May 1901.', '3 May 1901'],
    [
      'Who designed the pier?',
      'It is long. The pier was designed by Edith Marlow for the town.',
      'Edith Marlow',
    ],
    ['Wie lang ist die Seebrücke?', 'Es regnet oft. Die Holzseebrücke ist 410 Meter lang.', '410'],
    ['码头是哪一年开放的？', '这里常下雨。码头于1901年开放。', '1901年'],
    ['متى افتتح الرصيف؟', 'تمطر كثيرا هنا. وقد افتُتح رصيف المدينة في 1901.', '1901'],
    ['When did the lighthuose open?', 'The pier opened in 1901. The lighthouse opened in 1920.', '1920'],
  ])('%s', async (question, text, bold) => {
    const [first] = (await answer(page('Pier', [text]), question)).split('\n');
    expect(first).toContain(`**${bold}**`);
  });

  it('answers a matching heading, or a question of a FAQ, with what follows it', async () => {
    expect(await answer(bees, 'what kills them')).toMatch(
      /^\*What kills a colony\?\*\n\n> \W*Damp air and mites/,
    );
    const faq = page('FAQ', [
      'Can I bring a dog?',
      'Only on the lower deck.',
      'Is there food?',
      'Yes, a café.',
    ]);
    expect(await answer(faq, 'Are dogs allowed?')).toMatch(/^[^>]*> \W*Only on|^[^>]*> Only on the \W*lower/);
  });

  it('gives a row with its columns, and a list with the line that announces it', async () => {
    const fares = page('Fares', [
      '|Route|Adult|Child|\n|-|-|-|\n|Skye|£9|£4|\n|Mull|£12|£6|',
      'Bring these:\n- Ticket\n- Coat',
    ]);
    expect((await answer(fares, 'Child fare to Mull')).replaceAll('**', '')).toMatch(
      /^> Route: Mull · Adult: £12 · Child: £6/,
    );
    expect(await answer(fares, 'What should I bring?')).toBe('> Bring these:  \n> Ticket  \n> Coat [1]');
  });

  it.each([
    [['## Reload\nTo reload it, run:\n```\nkill -HUP *\n```'], '[1]'],
    [['## Reload\nTo reload it, run:', '```\nkill -HUP *\n```'], '[1] [2]'],
  ])('shows the command that a match announces', async (texts, cited) => {
    expect(await answer(page('Manual', texts), 'How do I reload?')).toBe(
      `*Reload*\n\n> To reload it, run: ${cited}\n\n\`\`\`\nkill -HUP *\n\`\`\``,
    );
  });

  it('finds a price that is not called one', async () => {
    const shop = page('Kettle', ['A steel kettle with a whistle.', 'Now 24,90 €']);
    expect(await answer(shop, 'How much does it cost?')).toBe('> Now **24,90 €** [1]');
  });

  it('says that the page does not answer when only function words match', async () => {
    const { markdown, reading } = await answerExtractively(bees, 'What is the capital of Peru?', []);
    expect(markdown).toMatch(/^This page does not seem to answer that/);
    expect(reading.source.passages).toEqual([]);
  });

  it('says so too when little of the question is there, and names the words that it did not find', async () => {
    expect(await answer(bees, 'Which pesticides against mites are legal in Peru?')).toMatch(
      /^This page does not seem to answer that. This comes closest:.*> Damp air.*not mention: pesticides, against, legal, peru\.$/s,
    );
  });

  it('lets closeness in meaning decide, also in a long page', async () => {
    const texts = Array.from({ length: 200 }, (_, i) => `The pier has plank ${i}.`).with(
      150,
      'Money is returned in a week.',
    );
    const compare = async (all) => all.map((text) => (text.includes('Money') ? 0.6 : 0.1));
    expect(await answer(page('Pier', texts), 'refund policy', compare)).toMatch(
      /^> .*Money is returned[^>]*$/,
    );
  });

  it.each(['What is this page about?', 'Summarize the key points', 'tl;dr'])(
    'summarizes for "%s"',
    async (question) => {
      expect(await answerExtractively(bees, question, [])).toEqual(summarizeExtractively(bees, []));
    },
  );

  it('never lets page text become markup', async () => {
    const unit = fc.constantFrom(
      ...'*_`#>-+=|~!()[]<& \n',
      '1. ',
      '<b>',
      'https://a.example',
      'www.a.example',
      'a@b.example',
      'x',
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, size: 'medium' }), async (noise) => {
        const content = page('Noise', [`The needle is here ${noise.replace(/[[\]`\\]/g, '\\$&')}`]);
        for (const { markdown } of [
          await answerExtractively(content, 'needle', []),
          summarizeExtractively(content, []),
        ]) {
          expect(
            marked
              .parse(markdown)
              .replace(/<\/?(?:p|ul|li|br|blockquote)>/g, '')
              .replace(/<strong>(.*)<\/strong>/, '$1'),
          ).not.toContain('<');
        }
      }),
      { seed: 2, numRuns: 300 },
    );
  });
});
