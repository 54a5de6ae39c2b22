import { teachStrings } from '../../../components/features/teach/strings.ts';
import { attempt } from '../../../lib/base/failure.ts';
import { createRecorder } from '../../../lib/features/teach/recorder/recorder.ts';
import { expose } from '../../chrome/expose.ts';
import type { RecorderMessage } from './feature.ts';

const setMode = createRecorder(
  (event) => void attempt(() => chrome.runtime.sendMessage<RecorderMessage>({ type: 'teach.event', event })),
  { record: teachStrings.teachSignRecording, point: teachStrings.teachSignPointing },
);

const api = { setMode };

export type RecordScript = typeof api;

expose('record', api);
