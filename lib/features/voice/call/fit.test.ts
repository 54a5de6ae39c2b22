import { afterEach, expect, test, vi } from 'vitest';
import { fitImage } from './fit.ts';

afterEach(() => vi.unstubAllGlobals());

/** Node has no canvas. This one's JPEG is its size in words. The browser tests use the real one. */
function stubImage(width: number, height: number) {
  const canvas = { getContext: () => null, toDataURL: () => `${canvas.width} by ${canvas.height}` };
  vi.stubGlobal('createImageBitmap', async () => ({ width, height }));
  vi.stubGlobal('document', { createElement: () => canvas });
}

test.each([
  [2048, 1, '2048 by 1', 1],
  [2049, 1, '2048 by 1', 2048 / 2049],
  [1000, 4096, '500 by 2048', 0.5],
])('an image of %i by %i that is encoded again becomes %s', async (width, height, dataUrl, scale) => {
  stubImage(width, height);
  expect(await fitImage('data:image/webp;base64,AAAA', 262_144)).toEqual({ dataUrl, scale });
});

test('a JPEG goes as it is, whatever its sides, up to 262,144 bytes less 1,024', async () => {
  stubImage(4096, 4096);
  // As JSON, it has two quotation marks more.
  const image = 'data:image/jpeg;base64,'.padEnd(262_144 - 1024 - 2, 'A');
  expect((await fitImage(image, 262_144)).dataUrl === image).toBe(true);
  expect(await fitImage(`${image}A`, 262_144)).toEqual({ dataUrl: '2048 by 2048', scale: 0.5 });
});
