import { expect, test } from 'vitest';
import { withPlainSchema } from './plain-schema.ts';

const nested = (levels: number, key = 'a') =>
  levels > 1 ? { type: 'object', properties: { [key]: nested(levels - 1, key) } } : { type: 'string' };
const plain = (parameters) => withPlainSchema({ name: 't', description: 'A tool.', parameters });

test.each([
  ['8 levels', nested(8)],
  ['a key of 64 characters', nested(2, 'k'.repeat(64))],
])('a schema with %s stays as it is', (_, parameters) => {
  expect(plain(parameters)).toEqual({ name: 't', description: 'A tool.', parameters });
});

test.each([
  ['9 levels', nested(9)],
  ['a key of 65 characters', nested(2, 'k'.repeat(65))],
])('a schema with %s is cut, and its description has the whole', (_, parameters) => {
  const tool = plain(parameters);
  expect(JSON.stringify(tool.parameters)).not.toContain('string');
  expect(tool.description).toContain(JSON.stringify(parameters));
});

test.for([{ enum: [1, 2] }, { type: ['string', 'number'] }, { properties: { b: { type: 'string' } } }])(
  'what %j says goes in the description',
  (a) => {
    expect(plain({ type: 'object', properties: { a } }).description).toContain(JSON.stringify(a));
  },
);
