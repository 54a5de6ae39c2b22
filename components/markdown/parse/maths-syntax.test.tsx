import { expect, test } from 'vitest';
import { escapeMarkdown } from '../../../lib/features/reading/extractive/extractive.ts';
import { toMarkdown } from '../../../lib/store/history/markdown-export.ts';
import { conversation, question } from '../../../tests/support/history.ts';
import { FORMULA } from './maths-syntax.ts';

test.for(['a […] b', '[2020–21]', '[sic!] and [1]', 'arr[i+1]'])('escaped, %s is no formula', (text) => {
  const exported = toMarkdown(conversation('c', { messages: [question('q', text)] }));
  for (const written of [escapeMarkdown(text), exported])
    expect(written).not.toMatch(new RegExp(FORMULA.source, 'u'));
});
