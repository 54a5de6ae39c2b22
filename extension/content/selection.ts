import { attempt } from '../../lib/common/failure.ts';
import { onSelectionSettled, selectedText } from '../../lib/page/selection.ts';
import type { ContentMessage } from '../messages.ts';
import { expose } from './support/expose.ts';

/** What a view was last told. Only its first change is reported, so a closed chat does not keep waking the worker. */
let told: string | undefined;

onSelectionSettled(() => {
  if (told === undefined || told === selectedText()) return;
  told = undefined;
  void attempt(() => chrome.runtime.sendMessage<ContentMessage>({ type: 'selection.changed' }));
});

const api = {
  read(): string {
    told = selectedText();
    return told;
  },
};

export type SelectionScript = typeof api;

expose('selection', api);
