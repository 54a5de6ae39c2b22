import { expect, test } from 'vitest';
import { decodeText } from '../../../base/text-file.ts';
import { checkEncodings } from './check-encodings.ts';
import { encodeText } from './text.ts';

const JAPANESE = Buffer.from('97888f5482cc89ef8b6382cd9085976a93fa82cc92a982a982e782c582b7', 'hex');
const shiftJis = (more = '') => Buffer.concat([Buffer.from('{"a":"'), JAPANESE, Buffer.from(`"${more}}`)]);

test('a file in another encoding is named, and a change keeps the bytes of its text', async () => {
  const bytes = shiftJis();
  expect(await checkEncodings([{ diskPath: 'actions.json', bytes }])).toMatchObject([
    { file: 'actions.json', message: expect.stringContaining('shift_jis') },
  ]);
  const changed = decodeText(bytes).replace(/}$/, ',"b":"語"}');
  expect(Buffer.from(encodeText(changed, bytes))).toEqual(shiftJis(',"b":"\\u8a9e"'));
});

test('a file that cannot be written back as it was is refused', () => {
  expect(() => encodeText('語', JAPANESE)).toThrow('left as it is');
  expect(() => encodeText('{}', Buffer.from('efbbbf7bff7d', 'hex'))).toThrow('not UTF-8');
});
