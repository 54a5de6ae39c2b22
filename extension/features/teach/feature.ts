import * as z from 'zod/mini';
import { attempt, toFailure } from '../../../lib/base/failure.ts';
import { originOf } from '../../../lib/base/site.ts';
import { httpUrl } from '../../../lib/base/url.ts';
import { teach } from '../../../lib/features/teach/feature.ts';
import { hookDialogs } from '../../../lib/features/teach/recorder/dialog-hook.ts';
import { recorderEventSchema } from '../../../lib/features/teach/recorder/protocol.ts';
import { anyCards, clearCards, modeOf, readCards } from '../../../lib/features/teach/replay/cards.ts';
import { replay } from '../../../lib/features/teach/replay/feature.ts';
import { TEACH_TOPIC } from '../../../lib/features/teach/replay/topic.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { onTabUpdated } from '../../chrome/tab-updates.ts';
import { toTab } from '../../chrome/tabs.ts';
import type { RecordScript } from './record.content.ts';

const script = contentScript<RecordScript>('record');
const recording = (): Promise<typeof import('../../../lib/features/teach/recording.ts')> =>
  import('../../../lib/features/teach/recording.ts');

const messageSchema = z.object({ type: z.literal('teach.event'), event: recorderEventSchema });

export type RecorderMessage = z.infer<typeof messageSchema>;

export function chromeReplay(host: Host): Feature {
  // A card may be open from before this worker started.
  void host.changed(TEACH_TOPIC);
  chrome.tabs.onRemoved.addListener(async (id) => {
    if ((await readCards(host, { id })).partner) await (await recording()).tabClosed(host, { id });
    await clearCards(host, { id });
  });
  return replay(host);
}

/** Passes on the events of recorders, and starts a recorder in each page that a recorded tab loads. */
export function chromeTeach(host: Host): Feature {
  chrome.runtime.onMessage.addListener((data, { tab, frameId, origin }) => {
    const message = messageSchema.safeParse(data).data;
    if (!message || !tab || frameId !== 0 || !origin) return;
    recording()
      .then(({ receiveEvent }) => receiveEvent(host, { ...toTab(tab), url: origin }, message.event))
      .catch((error: unknown) => host.notify(toFailure(error)));
  });
  onTabUpdated(
    async (_, { status }, updated) => {
      const tab = toTab(updated);
      const { openerTabId: id, active } = updated;
      if (status && id !== undefined && active && httpUrl(tab.url))
        await (await recording()).tabOpened(host, { id }, tab);
      if (!status || modeOf(await readCards(host, tab), originOf(tab.url)) === 'off') return;
      await attempt(async () => (await recording()).syncRecorder(host, tab));
    },
    () => anyCards(host),
  );
  return teach(host, async ({ id: tabId }, mode) => {
    // Before the sign shows, so that no question is missed.
    if (mode === 'record')
      await chrome.scripting.executeScript({
        target: { tabId },
        func: hookDialogs,
        world: 'MAIN',
        injectImmediately: true,
      });
    await script({ tabId }).setMode(mode);
  });
}
