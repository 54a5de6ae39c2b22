import { sleep } from '../../../base/async.ts';
import { SidelongError } from '../../../base/failure.ts';
import { checkedState, shownValue, statesOf } from '../../../page/accessibility.ts';
import {
  centerOf,
  clickablePoint,
  expose,
  isRendered,
  isVisible,
  occluderOf,
  visibleBox,
} from '../../../page/geometry.ts';
import { locateAll, locateVisible, notFound } from '../../../page/locate/locate.ts';
import { refuseSecret } from '../../../page/off-limits.ts';
import { clip, fieldValue, textOf } from '../../../page/text.ts';
import { isTag, lineage } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import { editableAt } from './editing.ts';
import { clickability, identify, measure } from './facts.ts';
import { unreachable } from './spot.ts';

const MAX_CANDIDATES = 100;
const MAX_TEXT_CHARS = 200_000;
const POLL_MS = 50;

function info(element: Element): Value {
  const box = visibleBox(element);
  return {
    ...identify(element),
    ...measure(element),
    visibility: { visible: Boolean(box), visible_rect: box?.toJSON() ?? null },
  };
}

export function elementInfo({ locator, auto_scroll }: Args<'locator.element_info'>): Value {
  const all = locateAll(locator);
  const element = all.find(isRendered);
  if (!element) throw notFound(locator, all.length);
  if (!(auto_scroll ? expose(element, clickablePoint) : clickablePoint(element))) throw unreachable(element);
  const visible = all.filter(isVisible);
  // The chosen element is measured last, so that it owns a centre that it shares with another.
  const candidates = visible.slice(0, MAX_CANDIDATES).map(info);
  const checked = checkedState(element);
  return {
    ...info(element),
    ...(checked !== undefined && { checked }),
    ambiguous: visible.length > 1,
    candidate_count: visible.length,
    candidates,
  };
}

function holds({ locator, state }: Args<'locator.wait_for'>): boolean {
  try {
    const candidates = locateAll(locator);
    return state === 'attached'
      ? candidates.length > 0
      : candidates.some(isVisible) === (state === 'visible');
  } catch (error) {
    // A frame may be yet to come, and a ref's element may have gone.
    const absent = error instanceof SidelongError && /_not_found$|^target_changed$/.test(error.code);
    if (absent) return state === 'hidden';
    throw error;
  }
}

export async function waitFor(args: Args<'locator.wait_for'>, signal: AbortSignal): Promise<Value> {
  const { locator, state, timeout_ms } = args;
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start);
  while (!holds(args)) {
    if (elapsed() >= timeout_ms) {
      const subject = clip(JSON.stringify(locator), 300);
      throw new SidelongError('timeout', `${subject} was not ${state} within ${timeout_ms} ms.`);
    }
    await sleep(POLL_MS, signal);
  }
  return { matched: true, state, elapsed_ms: elapsed() };
}

export function textContent({ locator }: Args<'locator.text_content'>): Value {
  const element = locateVisible(locator);
  refuseSecret(element);
  return { text: clip(textOf(element), MAX_TEXT_CHARS) };
}

export function value({ locator }: Args<'locator.value'>): Value {
  const element = locateVisible(locator);
  refuseSecret(element);
  return {
    value: clip(fieldValue(element) ?? textOf(element), MAX_TEXT_CHARS),
    settable: isTag(element, 'select') || editableAt(element) !== undefined,
    tag_name: element.localName,
  };
}

/** Where an element shows, and what lies over it. */
export function exposure(element: Element): Value {
  const box = visibleBox(element);
  const cover = occluderOf(element);
  return { visible_center: box ? centerOf(box) : null, occluded_by: cover ? identify(cover) : null };
}

export function queryAccessible(query: Args<'a11y.query'>): Value {
  const element = locateAll(query).find(
    (each) =>
      isRendered(each) && !lineage(each).some((above) => above.matches('[aria-hidden=true], [inert]')),
  );
  if (!element) return { found: false };
  const shown = shownValue(element);
  return {
    found: true,
    ...identify(element),
    value: shown === undefined ? null : clip(shown, MAX_TEXT_CHARS),
    state: Object.fromEntries(statesOf(element).map((state) => [state, true])),
    ...exposure(element),
    ...clickability(element),
  };
}
