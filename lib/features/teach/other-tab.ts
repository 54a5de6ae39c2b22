// A recording is beside one tab. It moves to a tab that its page opens, and back, as the user does.
import { attempt } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import type { Host } from '../../host/host.ts';
import { setStanding } from '../../tools/allowed-tabs.ts';
import { withGesture } from './lesson/fold.ts';
import { changeCards, readCards } from './replay/cards.ts';

type TabId = Pick<Tab, 'id'>;

export async function moveRecording(host: Host, from: TabId, to: TabId, firstTab?: number): Promise<void> {
  const { recording } = await readCards(host, from);
  if (!recording) return;
  const { origin, opener = firstTab } = recording;
  const steps = withGesture(
    recording.steps,
    { kind: 'tab', to: to.id === opener ? 'first' : 'opened' },
    newId(),
  );
  await changeCards(host, to, () => ({
    recording: { ...recording, opener, steps, leaving: firstTab !== undefined },
    partner: { id: from.id, origin },
  }));
  await changeCards(host, from, () => ({ recording: undefined, partner: { id: to.id, origin } }));
}

/** The user's yes to recording takes in a tab of the same site that their click opens. */
export async function followOpened(host: Host, opener: TabId, tab: Tab): Promise<void> {
  const [{ recording }, { partner }] = [await readCards(host, opener), await readCards(host, tab)];
  if (partner || !/^(?:click|key)$/.test(recording?.steps.at(-1)?.gesture.kind ?? '')) return;
  if (recording?.origin === originOf(tab.url) && (recording.opener ?? opener.id) === opener.id) {
    await setStanding(host, tab, 'allowed');
    return moveRecording(host, opener, tab, opener.id);
  }
  await changeCards(host, opener, ({ recording: now }) => ({
    recording: now && { ...now, skipped: [...new Set([...(now.skipped ?? []), 'tab' as const])] },
  }));
}

/** Call it when a tab has closed, or its recording has ended. */
export async function endPartnership(host: Host, tab: TabId): Promise<void> {
  const { partner, recording } = await readCards(host, tab);
  if (!partner) return;
  if (recording) await moveRecording(host, tab, partner);
  for (const each of [tab, partner]) await changeCards(host, each, () => ({ partner: undefined }));
  const other = await host.tabs.get(partner.id);
  if (other && !(await readCards(host, other)).recording)
    await attempt(() => host.feature('teach').setRecorder(other, 'off'));
}
