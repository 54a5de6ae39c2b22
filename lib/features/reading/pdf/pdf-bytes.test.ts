import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../../tests/servers/listen.ts';
import { checkEncodedSize, checkSize, decodeFile, downloadPdf } from './pdf-bytes.ts';

test('decodes base64 with or without a data URL, and refuses anything else', () => {
  for (const data of ['AP8=', 'data:application/pdf;base64,AP8='])
    expect([...decodeFile(data)]).toEqual([0, 255]);
  expect(() => decodeFile('%PDF')).toThrow('base64');
});

test('takes a PDF of 100 MB, or 45 MB as a data URL, and not a byte more', () => {
  expect(() => checkSize(100_000_000)).not.toThrow();
  expect(() => checkSize(100_000_001)).toThrow('100 MB');
  const atLimit = `data:application/pdf;base64,${'A'.repeat(60_000_000)}`;
  expect(() => checkEncodedSize(atLimit)).not.toThrow();
  expect(() => decodeFile(`${atLimit}AA==`)).toThrow('45 MB');
});

test('stops a download at the limit, even when the server gave no length', async () => {
  const server = await listen((_, response) => response.write('x'.repeat(2000)));
  onTestFinished(server.close);
  await expect(downloadPdf(server.origin, 1000)).rejects.toMatchObject({ code: 'pdf_too_large' });
});
