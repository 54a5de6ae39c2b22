import { attempt, toFailure } from '../../lib/common/failure.ts';
import type { Tab } from '../../lib/page/pages.ts';
import type { RecorderMode } from '../../lib/page/record/protocol.ts';
import type { Host } from '../../lib/session/host.ts';
import { anyDesk, clearDesk, modeOf, readDesk } from '../../lib/site/teach/desk.ts';
import { originOf } from '../../lib/tools/origin.ts';
import type { RecordScript } from '../content/record.ts';
import { contentMessageSchema } from '../messages.ts';
import { contentScript } from './content-script.ts';
import { onTabUpdated } from './tab-updates.ts';
import { toTab } from './tabs.ts';

const script = contentScript<RecordScript>('record');
const recording = (): Promise<typeof import('../../lib/site/teach/recording.ts')> =>
  import('../../lib/site/teach/recording.ts');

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
