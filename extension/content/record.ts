import { teachStrings } from '../../components/strings/teach.ts';
import { attempt } from '../../lib/common/failure.ts';
import { createRecorder } from '../../lib/page/record/recorder.ts';
import type { ContentMessage } from '../messages.ts';
import { expose } from './support/expose.ts';

const setMode = createRecorder(
  (report) =>
    void attempt(() => chrome.runtime.sendMessage<ContentMessage>({ type: 'teach.report', report })),
  { record: teachStrings.teachSignRecording, point: teachStrings.teachSignPointing },
);

const api = { setMode };

export type RecordScript = typeof api;

expose('record', api);
