import { recallStrings } from '../../../components/features/recall/strings.ts';
import { toFailure } from '../../../lib/base/failure.ts';
import { recall } from '../../../lib/features/recall/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { createIndexedDbStore } from '../../../lib/store/indexed-db-store.ts';
import { commandFor } from '../../chrome/command-for.ts';
import { addMenuItem } from '../../chrome/menus.ts';
import { showView } from '../../chrome/overlay.ts';

export function chromeRecall(host: Host): Feature {
  addMenuItem({ id: 'keep-page', title: recallStrings.recallKeep, contexts: ['page'] }, (tab) =>
    commandFor(host, tab, 'recall.keepPage').catch((error: unknown) => {
      host.notify(toFailure(error));
      return showView(host, tab);
    }),
  );
  return recall(host, () => createIndexedDbStore('sidelong-recall'));
}
