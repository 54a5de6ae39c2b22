import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { DEFAULT_LAYOUT, dragged, fitted, visibleSize } from './overlay-layout.ts';

function inWindow(width, height) {
  vi.stubGlobal('innerWidth', width);
  vi.stubGlobal('innerHeight', height);
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  [321, 281, { width: 321, height: 281 }],
  [320, 280, { width: 320, height: 280 }],
  [319, 279, { width: 320, height: 280 }],
])('a drag to %i by %i stops at 320 by 280', (width, height, size) => {
  inWindow(1280, 800);
  const [dx, dy] = [DEFAULT_LAYOUT.width - width, DEFAULT_LAYOUT.height - height];
  expect(dragged(DEFAULT_LAYOUT, 'nw', dx, dy)).toEqual({ ...DEFAULT_LAYOUT, ...size });
});

test('no drag takes any of it out of the window', () => {
  const side = fc.integer({ min: 200, max: 3000 });
  const distance = fc.integer({ min: -4000, max: 4000 });
  const grip = fc.constantFrom('move', 'n', 's', 'e', 'w', 'nw', 'ne', 'sw', 'se');
  fc.assert(
    fc.property(
      side,
      side,
      fc.boolean(),
      fc.array(fc.tuple(grip, distance, distance)),
      (width, height, collapsed, drags) => {
        inWindow(width, height);
        const layout = drags.reduce(
          (from, drag) => dragged(from, ...drag),
          fitted({ ...DEFAULT_LAYOUT, collapsed }),
        );
        expect(Math.min(layout.right, layout.bottom)).toBeGreaterThanOrEqual(0);
        expect(layout.right + visibleSize(layout).width).toBeLessThanOrEqual(width);
        expect(layout.bottom + visibleSize(layout).height).toBeLessThanOrEqual(height);
      },
    ),
    { seed: 1 },
  );
});
