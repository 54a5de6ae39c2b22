import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyConversations, conversation, createDisk, question } from '../../../tests/support/history.ts';
import { readArchive, writeArchive } from './archive.ts';

const chat = conversation('c', { title: 'Café 東京 😀', messages: [question('q', 'one\r\ntwo\nthree')] });
const json = writeArchive([chat]).join('');
const asEscape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const read = (content) => readArchive(new Blob([content]));

test('an import restores an export exactly, and a second one changes nothing', () =>
  fc.assert(
    fc.asyncProperty(anyConversations, async (all) => {
      const { conversations, faults } = await readArchive(new Blob(writeArchive(all)));
      expect(faults).toEqual([]);
      const disk = createDisk();
      const library = await disk.host().library();
      for (const one of conversations) expect(await library.restore(one)).toEqual(['added']);
      expect(await Promise.all(all.map(({ id }) => library.read(id)))).toEqual(all);
      disk.written = [];
      for (const one of conversations) expect(await library.restore(one)).toEqual(['unchanged']);
      expect(disk.written).toEqual([]);
    }),
    { seed: 3, numRuns: 50 },
  ));

test.each([
  ['a byte order mark', `\ufeff${json}`],
  ['indents and CRLF', JSON.stringify(JSON.parse(json), null, 2).replaceAll('\n', '\r\n')],
  ['UTF-16LE', Buffer.from(`\ufeff${json}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${json}`, 'utf16le').swap16()],
  ['UTF-16LE and no mark', Buffer.from(json, 'utf16le')],
  ['UTF-16BE and no mark', Buffer.from(json, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(json.replace(/[^\0-\xff]/g, asEscape), 'latin1')],
])('reads an export saved again with %s', async (_, content) => {
  expect(await read(content)).toEqual({ conversations: [chat], faults: [] });
});

test.each([
  ['', 'empty'],
  ['# A chat', 'Markdown cannot be imported'],
  [json.slice(0, -20), 'cut short'],
  ['{"settings":{}}', 'not an export'],
  [json.replace('"version":1', '"version":2'), 'newer version'],
  ['{"format":"sidelong-history","version":1}', 'conversations: expected array'],
])('refuses unreadable file %# and says why', async (content, cause) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test('any change to one value of an export loses at most that conversation, and says so', () => {
  const places = (value, path = []) =>
    value && typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[...path, key], ...places(value[key], [...path, key])])
      : [];
  return fc.assert(
    fc.asyncProperty(fc.constantFrom(...places(conversation('d'))), fc.jsonValue(), async (path, value) => {
      const changed = conversation('d');
      path.slice(0, -1).reduce((at, key) => at[key], changed)[path.at(-1)] = value;
      const { conversations, faults } = await read(writeArchive([changed, chat]).join(''));
      expect(conversations.at(-1)).toEqual(chat);
      expect(conversations.length + faults.length).toBe(2);
    }),
    { seed: 5 },
  );
});

test.each([
  [{ title: 7 }, 'title: expected string'],
  [{ messages: null }, 'messages: expected array'],
  [{ id: 'a:b' }, 'an id is not'],
  [{ shelf: 'https://a.example/path' }, 'neither an origin'],
  [{ updatedAt: 1e300 }, 'out of range'],
  [{ messages: [question('q'), question('q')] }, 'share an id'],
  [
    {
      messages: [
        { ...question('q'), attachments: [{ type: 'image', name: '', dataUrl: 'https://b.example/i' }] },
      ],
    },
    'not a data URL',
  ],
])('skips a conversation with %j, names it, and reads the rest', async (fields, cause) => {
  const { conversations, faults } = await read(writeArchive([chat, conversation('bad', fields)]).join(''));
  expect(conversations).toEqual([chat]);
  expect(faults).toEqual([expect.stringMatching(`conversation 2.*${cause}`)]);
});
