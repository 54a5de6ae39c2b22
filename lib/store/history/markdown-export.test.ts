import fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { answer, conversation, question } from '../../../tests/support/history.ts';
import { toMarkdown } from './markdown-export.ts';

const html = (fields) => marked.parse(toMarkdown(conversation('c', fields)));

test('reads as a dialogue, naming each page once', () => {
  const messages = [
    question('q1', 'Why?\nAnd how?'),
    { ...answer('a1', '**Because.**'), model: { provider: 'custom', id: 'small' } },
    question('q2', 'More'),
    { ...answer('a2', 'Half'), status: 'stopped' },
  ];
  const createdAt = new Date(2026, 2, 4, 23).getTime();
  expect(toMarkdown(conversation('c', { createdAt, messages })).split('\n\n')).toEqual([
    '# Chat c',
    'https://a.example, 2026-03-04',
    '## You',
    'On [A page](<https://a.example/page>)',
    'Why?  \nAnd how?',
    '## Sidelong (small)',
    '**Because.**',
    '## You',
    'More',
    '## Sidelong',
    'Half',
    '> Stopped.\n',
  ]);
});

test('titles, questions and attachments stay text', () => {
  const markup = '<img src=x> ![a](b) *c*\n# d\n- e\n1. f\n===\n```';
  const page = { title: markup, url: 'javascript:alert(1)' };
  const attachments = [{ type: 'text', name: markup, text: `\`\`\`\n${markup}` }];
  const rendered = html({
    title: markup,
    shelf: 'other',
    messages: [{ ...question('q', markup), page, attachments }],
  });
  expect(rendered.match(/(?<=<)\w+/g).filter((tag) => tag !== 'p' && tag !== 'br')).toEqual([
    'h1',
    'h2',
    'pre',
    'code',
  ]);
});

test('an answer cut inside a code block does not swallow what follows', () => {
  expect(html({ messages: [answer('a', '```a```\n\n````js\n```\nlet'), question('q')] })).toContain(
    '<h2>You</h2>',
  );
});

test('any mix of Markdown’s signs in a title or a question stays text', () => {
  const text = fc.string({
    unit: fc.constantFrom(...'#*_`~[]()<>!|-+=:&\\.1a \t\n\r'),
    maxLength: 30,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, (title, asked) => {
      const rendered = html({ title, shelf: 'other', messages: [question('q', asked)] });
      expect(rendered.match(/(?<=<)\w+/g).filter((tag) => tag !== 'p' && tag !== 'br')).toEqual([
        'h1',
        'h2',
        'a',
      ]);
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('a question names what was added to it', () => {
  const added = {
    selection: 'Neap tides',
    documents: [{ title: 'Almanac.pdf', passages: [], gaps: [] }],
    tabs: [{ id: 2, title: 'Bees [2]', url: 'https://b.example/' }],
  };
  expect(html({ messages: [{ ...question('q'), ...added }] })).toMatch(
    /Neap tides.*Almanac\.pdf.*>Bees \[2(?:\]|&#93;)<\/a>/s,
  );
});
