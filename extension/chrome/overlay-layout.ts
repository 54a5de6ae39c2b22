import type { OverlayLayout } from './messages.ts';

const MIN_WIDTH = 320;
const MIN_HEIGHT = 280;
const BAR_HEIGHT = 30;
const COLLAPSED_WIDTH = 170;

/** What a drag takes hold of: the whole window, or one of its edges or corners. */
export type Grip = 'move' | 'n' | 's' | 'e' | 'w' | 'nw' | 'ne' | 'sw' | 'se';

export const DEFAULT_LAYOUT: OverlayLayout = {
  right: 16,
  bottom: 16,
  width: 380,
  height: 580,
  collapsed: false,
};

function clamp(value: number, low: number, high: number): number {
  return Math.max(0, Math.min(Math.max(value, low), high));
}

export function visibleSize({ width, height, collapsed }: OverlayLayout): { width: number; height: number } {
  return collapsed ? { width: COLLAPSED_WIDTH, height: BAR_HEIGHT } : { width, height };
}

/** The nearest layout that lies wholly inside the viewport. */
export function fitted(layout: OverlayLayout): OverlayLayout {
  const sized = {
    ...layout,
    width: clamp(layout.width, MIN_WIDTH, innerWidth),
    height: clamp(layout.height, MIN_HEIGHT, innerHeight),
  };
  const { width, height } = visibleSize(sized);
  return {
    ...sized,
    right: clamp(layout.right, 0, innerWidth - width),
    bottom: clamp(layout.bottom, 0, innerHeight - height),
  };
}

export function dragged(from: OverlayLayout, grip: Grip, dx: number, dy: number): OverlayLayout {
  if (grip === 'move') return fitted({ ...from, right: from.right - dx, bottom: from.bottom - dy });
  const to = { ...from };
  if (grip.includes('w')) to.width = clamp(from.width - dx, MIN_WIDTH, innerWidth - from.right);
  if (grip.includes('n')) to.height = clamp(from.height - dy, MIN_HEIGHT, innerHeight - from.bottom);
  if (grip.includes('e')) {
    to.width = clamp(from.width + dx, MIN_WIDTH, from.width + from.right);
    to.right -= to.width - from.width;
  }
  if (grip.includes('s')) {
    to.height = clamp(from.height + dy, MIN_HEIGHT, from.height + from.bottom);
    to.bottom -= to.height - from.height;
  }
  return fitted(to);
}
