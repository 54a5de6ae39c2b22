import { serial } from '../../base/async.ts';
import { attempt, SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { oncePer } from '../../base/once-per.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { httpUrl } from '../../base/url.ts';
import type { Host } from '../../host/host.ts';
import { standingOf } from '../../tools/allowed-tabs.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { siteAccessOf } from '../site-maps/index.ts';
import { withGesture } from './lesson/fold.ts';
import { MAX_STEPS, slug, unusedName, withLoadAtEnd } from './lesson/lesson.ts';
import { readPageText } from './lesson/page-text.ts';
import { type Demonstration, suggestLesson } from './lesson/suggest.ts';
import { endPartnership, followOpened, moveRecording } from './other-tab.ts';
import type { List, RecorderEvent } from './recorder/protocol.ts';
import { changeCards, modeOf, type Recording, readCards } from './replay/cards.ts';

const MAX_TYPED_CHARS = 100_000;

export async function assertTeachable(host: Host, tab: Tab): Promise<void> {
  if (!httpUrl(tab.url))
    throw new SidelongError('no_active_tab', 'Actions can be taught only on http and https pages.');
  await assertReadable(host, tab.url);
  if ((await standingOf(host, tab)) !== 'allowed') throw new SidelongError('denied', 'Allow this tab first.');
}

/** Puts the page's recorder in the mode that the cards ask for. A tab that was revoked is not recorded. */
export async function syncRecorder(host: Host, tab: Tab): Promise<void> {
  const allowed = (await standingOf(host, tab)) === 'allowed';
  await host
    .feature('teach')
    .setRecorder(tab, allowed ? modeOf(await readCards(host, tab), originOf(tab.url)) : 'off');
}

function pointedList(list: List | undefined): List {
  if (list) return list;
  throw new SidelongError(
    'not_a_list',
    'That is not part of a list. Point at one of several items that look alike.',
  );
}

function pointed(
  recording: Recording,
  { list, target, picked }: Extract<RecorderEvent, { type: 'pointed' }>,
): Recording {
  const { steps, pointing } = recording;
  const last = steps.at(-1);
  if (pointing === 'next' && last?.gesture.kind === 'collect') {
    const step = { ...last, gesture: { ...last.gesture, next: target } };
    return { ...recording, pointing: undefined, steps: [...steps.slice(0, -1), step] };
  }
  if (pointing === 'output') {
    const taken = steps.flatMap(({ gesture }) => (gesture.kind === 'read' ? gesture.name : []));
    const name = unusedName(slug(picked.lead) || slug(target.near) || 'result', taken);
    const read = { kind: 'read', spot: picked.spot, name, sample: picked.text } as const;
    return { ...recording, pointing: undefined, steps: withGesture(steps, read, newId()) };
  }
  if (pointing !== 'list') return recording;
  const collect = { kind: 'collect', list: pointedList(list) } as const;
  return { ...recording, pointing: undefined, steps: withGesture(steps, collect, newId()) };
}

function advanced(recording: Recording, event: RecorderEvent): Recording {
  const { steps, leaving } = recording;
  switch (event.type) {
    case 'gesture':
      if ('value' in event.gesture && event.gesture.value.length > MAX_TYPED_CHARS) {
        throw new SidelongError(
          'too_long',
          `A step may type ${MAX_TYPED_CHARS} characters. That text was not recorded.`,
        );
      }
      return { ...recording, steps: withGesture(steps, event.gesture, event.element), shown: event.shown };
    case 'pointed':
      return pointed(recording, event);
    case 'answered': {
      const last = steps.at(-1);
      if (last?.gesture.kind !== 'click' && last?.gesture.kind !== 'key') return recording;
      if (last.gesture.dialog) return advanced(recording, { type: 'skipped', what: 'dialog' });
      // A press whose question was cancelled did nothing.
      const answered = event.dialog ? [{ ...last, gesture: { ...last.gesture, dialog: event.dialog } }] : [];
      return { ...recording, steps: [...steps.slice(0, -1), ...answered] };
    }
    case 'skipped':
      return { ...recording, skipped: [...new Set([...(recording.skipped ?? []), event.what])] };
    case 'leaving':
      return { ...recording, leaving: true };
    case 'arrived':
      return {
        ...recording,
        leaving: false,
        steps: leaving ? withLoadAtEnd(steps) : withGesture(steps, { kind: 'open', url: event.url }, newId()),
      };
  }
}

async function takeEvent(host: Host, tab: Tab, event: RecorderEvent): Promise<void> {
  const wanted = modeOf(await readCards(host, tab), originOf(tab.url)) !== 'off';
  if (!wanted || (await standingOf(host, tab)) !== 'allowed') return syncRecorder(host, tab);
  const { partner, recording: here } = await readCards(host, tab);
  if (partner && !here && event.type === 'gesture') await moveRecording(host, partner, tab);
  await changeCards(host, tab, ({ recording, repair, picking }) => {
    if (picking && !picking.picked)
      return event.type === 'pointed' ? { picking: { ...picking, picked: event.picked } } : {};
    if (repair?.pointing) {
      if (event.type !== 'pointed') return {};
      const picked = repair.ofList ? { list: pointedList(event.list) } : { found: event.target };
      return { repair: { ...repair, pointing: false, ...picked } };
    }
    const next = recording && advanced(recording, event);
    if (!next || next.steps.length <= MAX_STEPS) return { recording: next };
    throw new SidelongError(
      'too_many_steps',
      `An action may have ${MAX_STEPS} steps. That one was not recorded.`,
    );
  });
  if (event.type === 'pointed') await syncRecorder(host, tab);
}

const inOrder = oncePer((_: Host) => serial());

/** Takes events in the order sent. `tab.url` must be that of the document that sent each. */
export function receiveEvent(host: Host, tab: Tab, event: RecorderEvent): Promise<void> {
  return inOrder(host)(() => takeEvent(host, tab, event));
}

export const tabOpened = (host: Host, opener: Pick<Tab, 'id'>, tab: Tab): Promise<void> =>
  inOrder(host)(() => followOpened(host, opener, tab));

export const tabClosed = (host: Host, tab: Pick<Tab, 'id'>): Promise<void> =>
  inOrder(host)(() => endPartnership(host, tab));

/** Ends a recording once the page's last events are in. */
export async function finishRecording(host: Host, tab: Tab): Promise<void> {
  // The page answers this after it has sent them.
  await attempt(() => syncRecorder(host, tab));
  await inOrder(host)(async () => {
    const { recording } = await readCards(host, tab);
    if (!recording) throw new SidelongError('not_found', 'There is no recording in this tab.');
    await openReview(host, tab, recording);
    await endPartnership(host, tab);
  });
  await attempt(() => syncRecorder(host, tab));
}

/** Turns steps into a lesson, by the page as it is now, and opens it for review. */
export async function openReview(host: Host, tab: Tab, done: Demonstration): Promise<void> {
  const { origin } = done;
  const access = await siteAccessOf(host);
  if (originOf(tab.url) !== origin) throw new SidelongError('tab_changed', `Go back to ${origin} to finish.`);
  await assertReadable(host, tab.url);
  const taken = (await access.actions.catalog(tab.url)).actions().map(({ name }) => name);
  const lesson = suggestLesson(done, await readPageText(access, tab), taken);
  await changeCards(host, tab, () => ({
    recording: undefined,
    chosen: undefined,
    review: { id: newId(), origin, lesson, skipped: done.skipped },
  }));
}
