import { teachStrings } from '../../../components/features/teach/strings.ts';
import { attempt } from '../../../lib/base/failure.ts';
import { createRecorder } from '../../../lib/features/teach/recorder/recorder.ts';
import { expose } from '../../chrome/expose.ts';
import type { ContentMessage } from '../../chrome/messages.ts';

const setMode = createRecorder(
  (report) =>
    void attempt(() => chrome.runtime.sendMessage<ContentMessage>({ type: 'teach.report', report })),
  { record: teachStrings.teachSignRecording, point: teachStrings.teachSignPointing },
);

const api = { setMode };

export type RecordScript = typeof api;

expose('record', api);
