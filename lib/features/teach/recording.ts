import { serial } from '../../base/async.ts';
import { attempt, SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { perHost } from '../../base/per-host.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { httpUrl } from '../../base/url.ts';
import type { Host } from '../../host/host.ts';
import { standingOf } from '../../tools/allowed-tabs.ts';
import { assertReadable } from '../../tools/never-read.ts';
import type { SiteAccess } from '../site-maps/tools/site-access.ts';
import { withGesture } from './lesson/fold.ts';
import { MAX_STEPS, withLoadAtEnd } from './lesson/lesson.ts';
import { readPageText } from './lesson/page-text.ts';
import { type Demonstration, suggestLesson } from './lesson/suggest.ts';
import type { List, Report } from './recorder/protocol.ts';
import { changeDesk, modeOf, type Recording, readDesk } from './replay/cards.ts';

const MAX_TYPED_CHARS = 100_000;

export async function siteAccessOf(host: Host): Promise<SiteAccess> {
  const access = await host.platform.siteMaps?.();
  if (access) return access;
  throw new SidelongError('capability_unavailable', 'This site has no actions.');
}

export async function assertTeachable(host: Host, tab: Tab): Promise<void> {
  if (!host.platform.setRecorder)
    throw new SidelongError('capability_unavailable', 'Teaching needs the Sidelong extension.');
  if (!httpUrl(tab.url))
    throw new SidelongError('no_active_tab', 'Actions can be taught only on http and https pages.');
  await assertReadable(host, tab.url);
  if ((await standingOf(host, tab)) !== 'allowed') throw new SidelongError('denied', 'Allow this tab first.');
}

/** Puts the page's recorder in the mode that the desk asks for. A tab that was revoked is not recorded. */
export async function syncRecorder(host: Host, tab: Tab): Promise<void> {
  const allowed = (await standingOf(host, tab)) === 'allowed';
  await host.platform.setRecorder?.(
    tab,
    allowed ? modeOf(await readDesk(host, tab), originOf(tab.url)) : 'off',
  );
}

function pointedList(list: List | undefined): List {
  if (list) return list;
  throw new SidelongError(
    'not_a_list',
    'That is not part of a list. Point at one of several items that look alike.',
  );
}

function pointed(recording: Recording, { list, target }: Extract<Report, { type: 'pointed' }>): Recording {
  const { steps, pointing } = recording;
  const last = steps.at(-1);
  if (pointing === 'next' && last?.gesture.kind === 'collect') {
    const step = { ...last, gesture: { ...last.gesture, next: target } };
    return { ...recording, pointing: undefined, steps: [...steps.slice(0, -1), step] };
  }
  if (pointing !== 'list') return recording;
  const collect = { kind: 'collect', list: pointedList(list) } as const;
  return { ...recording, pointing: undefined, steps: withGesture(steps, collect, newId()) };
}

function advanced(recording: Recording, report: Report): Recording {
  const { steps, leaving } = recording;
  switch (report.type) {
    case 'gesture':
      if ('value' in report.gesture && report.gesture.value.length > MAX_TYPED_CHARS) {
        throw new SidelongError(
          'too_long',
          `A step may type ${MAX_TYPED_CHARS} characters. That text was not recorded.`,
        );
      }
      return { ...recording, steps: withGesture(steps, report.gesture, report.element), shown: report.shown };
    case 'pointed':
      return pointed(recording, report);
    case 'leaving':
      return { ...recording, leaving: true };
    case 'arrived':
      return {
        ...recording,
        leaving: false,
        steps: leaving
          ? withLoadAtEnd(steps)
          : withGesture(steps, { kind: 'open', url: report.url }, newId()),
      };
  }
}

async function takeReport(host: Host, tab: Tab, report: Report): Promise<void> {
  const wanted = modeOf(await readDesk(host, tab), originOf(tab.url)) !== 'off';
  if (!wanted || (await standingOf(host, tab)) !== 'allowed') return syncRecorder(host, tab);
  await changeDesk(host, tab, ({ recording, repair }) => {
    if (repair?.pointing) {
      if (report.type !== 'pointed') return {};
      const picked = repair.ofList ? { list: pointedList(report.list) } : { found: report.target };
      return { repair: { ...repair, pointing: false, ...picked } };
    }
    const next = recording && advanced(recording, report);
    if (!next || next.steps.length <= MAX_STEPS) return { recording: next };
    throw new SidelongError(
      'too_many_steps',
      `An action may have ${MAX_STEPS} steps. That one was not recorded.`,
    );
  });
  if (report.type === 'pointed') await syncRecorder(host, tab);
}

const inOrder = perHost(serial);

/** Takes reports in the order sent. `tab.url` must be that of the document that sent each. */
export function receiveReport(host: Host, tab: Tab, report: Report): Promise<void> {
  return inOrder(host)(() => takeReport(host, tab, report));
}

/** Ends a recording once the page's last reports are in. */
export async function finishRecording(host: Host, tab: Tab): Promise<void> {
  // The page answers this after it has sent them.
  await attempt(() => syncRecorder(host, tab));
  await inOrder(host)(async () => {
    const { recording } = await readDesk(host, tab);
    if (!recording) throw new SidelongError('not_found', 'There is no recording in this tab.');
    await openReview(host, tab, recording);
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
  await changeDesk(host, tab, () => ({
    recording: undefined,
    chosen: undefined,
    review: { id: newId(), origin, lesson },
  }));
}
