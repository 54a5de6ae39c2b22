import { attempt } from '../../lib/base/failure.ts';
import { type Reader, SELECTION_TOPIC } from '../../lib/features/reading/content/content.ts';
import { reading } from '../../lib/features/reading/feature.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';
import { followSelection, hostSelection } from './selection.ts';

const visits = (): Promise<typeof import('./visit.ts')> => import('./visit.ts');

export function pageReading(host: Host, widget: WidgetContext): Feature {
  const reader: Reader = {
    read: async (_, options, watcher) =>
      (await import('../../lib/features/reading/this-page/document.ts')).readDocument({
        ...options,
        ...watcher,
      }),
    readFile: async (data, name) =>
      (await import('../../lib/features/reading/files/read-file.ts')).readFile(data, name),
    selection: async () => ({ text: await hostSelection() }),
    reveal: async (_, passage) => (await visits()).reveal(passage, widget),
    visit: async (url, passage) => (await visits()).visit(url, passage, widget),
  };
  followSelection(() => void host.changed(SELECTION_TOPIC), widget.lifetime);
  if (widget.notes.arrived.passage) void attempt(async () => (await visits()).arrive(widget));
  return reading(host, reader);
}
