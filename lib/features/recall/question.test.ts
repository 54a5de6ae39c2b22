import { expect, test } from 'vitest';
import { topicOf } from './question.ts';

test.each([
  'Where did I read about kelp?',
  'Remind me, which article did I read about kelp',
  '/recall kelp',
  'Wo habe ich über kelp gelesen?',
  '¿Dónde leí sobre kelp?',
  'Où ai-je lu sur kelp ?',
  'Onde li sobre kelp?',
  'kelpについてどこで読んだ?',
  '我在哪里读到过kelp？',
  'أين قرأت عن kelp؟',
])('%j asks for kelp', (text) => expect(topicOf({ text })).toMatch(/^kelp\P{L}*$/u));

test.each([
  'Where can I read about kelp?',
  'Where is the kelp?',
  'Where did I see the export button on this page?',
  'Summarize what I read',
  'Translate: "Where did I see you before?"',
  'この本はどこで読めますか？',
  '我在哪里看到价格？',
])('%j is about the page', (text) => expect(topicOf({ text })).toBeUndefined());
