import { attempt } from '../../../lib/base/failure.ts';
import { selectedText } from '../../../lib/features/reading/reader/selected-text.ts';
import { onSelectionSettled } from '../../../lib/page/selection-settled.ts';
import { expose } from '../../chrome/expose.ts';

/** What a view was last told. Only its first change is reported, so a closed chat does not keep waking the worker. */
let told: string | undefined;

onSelectionSettled(() => {
  if (told === undefined || told === selectedText()) return;
  told = undefined;
  void attempt(() => chrome.runtime.sendMessage('selection.changed'));
});

const api = {
  read(): string {
    told = selectedText();
    return told;
  },
};

export type SelectionScript = typeof api;

expose('selection', api);
