import { afterEach, expect, test, vi } from 'vitest';
import { addedStrings } from '../../strings/added.ts';
import { readFile } from './read-file.ts';

afterEach(() => vi.unstubAllGlobals());

test.each([
  [1568, 1568, []],
  [1569, 1, [[1568, 1]]],
  [2800, 1400, [[1568, 784]]],
  [1, 5280, [[1, 1568]]],
])('an image of %i by %i is drawn again at %j', async (width, height, expected) => {
  const drawn = [];
  vi.stubGlobal('createImageBitmap', async () => ({ width, height }));
  vi.stubGlobal(
    'OffscreenCanvas',
    class {
      constructor(...size) {
        drawn.push(size);
      }
      getContext = () => ({ fillRect() {}, drawImage() {} });
      convertToBlob = async () => new Blob(['JPEG']);
    },
  );
  await readFile(new File(['PNG'], 'a.png', { type: 'image/png' }), addedStrings);
  expect(drawn).toEqual(expected);
});
