import fc from 'fast-check';
import { expect, test } from 'vitest';
import { originOf } from './site.ts';

test('a page and its blobs have the origin that a browser gives them', () => {
  fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true, withFragments: true }), (url) => {
      const { origin } = new URL(url);
      expect([originOf(url), originOf(`blob:${origin}/1234`)]).toEqual([origin, origin]);
    }),
    { seed: 1 },
  );
});

test('no other address passes for a site, however it quotes one', () => {
  const scheme = fc.constantFrom('file:///', 'data:', 'view-source:', 'blob:null/', 'about:blank#');
  fc.assert(
    fc.property(scheme, fc.webUrl(), (start, url) => !originOf(start + url).startsWith('http')),
    { seed: 1 },
  );
});
