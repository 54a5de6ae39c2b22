import { attempt, toFailure } from '../../../lib/base/failure.ts';
import { originOf } from '../../../lib/base/site.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { RecorderMode } from '../../../lib/features/teach/recorder/protocol.ts';
import { anyDesk, clearDesk, modeOf, readDesk } from '../../../lib/features/teach/replay/cards.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { contentMessageSchema } from '../../chrome/messages.ts';
import { onTabUpdated } from '../../chrome/tab-updates.ts';
import { toTab } from '../../chrome/tabs.ts';
import type { RecordScript } from './record.content.ts';

const script = contentScript<RecordScript>('record');
const recording = (): Promise<typeof import('../../../lib/features/teach/recording.ts')> =>
  import('../../../lib/features/teach/recording.ts');

export function setRecorder({ id }: Tab, mode: RecorderMode): Promise<void> {
  return script({ tabId: id }, 'setMode', mode);
}

/** Passes on the reports of recorders, and starts a recorder in each page that a recorded tab loads. */
export function followRecordings(host: Host): void {
  chrome.runtime.onMessage.addListener((data, { tab, frameId, origin }) => {
    const message = contentMessageSchema.safeParse(data).data;
    if (message?.type !== 'teach.report' || !tab || frameId !== 0 || !origin) return;
    recording()
      .then(({ receiveReport }) => receiveReport(host, { ...toTab(tab), url: origin }, message.report))
      .catch((error: unknown) => host.notify(toFailure(error)));
  });
  onTabUpdated(
    async (_, { status }, updated) => {
      const tab = toTab(updated);
      if (!status || modeOf(await readDesk(host, tab), originOf(tab.url)) === 'off') return;
      await attempt(async () => (await recording()).syncRecorder(host, tab));
    },
    () => anyDesk(host),
  );
  chrome.tabs.onRemoved.addListener((id) => void clearDesk(host, { id }));
}
