import { toolbarSettings } from '../../extension/features/toolbar/feature.ts';
import { preferences } from '../../lib/features/preferences/feature.ts';
import { SiteActions } from '../../lib/features/site-maps/actions/site-actions.ts';
import { Workspace } from '../../lib/features/workspace/files/workspace.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { packed } from '../../lib/store/history/packed-store.ts';
import { singleWriter } from '../../lib/store/key-value-store.ts';
import { createDisk } from '../support/history.ts';
import { startHost } from '../support/test-host.ts';

/** Today's host over a disk that holds `records`. Whichever model they name, the test's own answers. */
export async function hostOver(records: Record<string, unknown>) {
  const disk = createDisk();
  const store = singleWriter(packed(disk.plain));
  const workspace = new Workspace(store);
  const actions = new SiteActions(workspace);
  const started = await startHost({
    store,
    workspace,
    features: [() => ({ name: 'toolbar', settings: toolbarSettings }), preferences],
    openModel: (_, access) =>
      openModel({ provider: 'custom', id: 'test-model', baseUrl: started.model.baseUrl }, access),
  });
  disk.records = new Map(Object.entries(records).map(([key, value]) => [key, JSON.stringify(value)]));
  return { ...started, disk, workspace, actions };
}

/** The records of one kind, as `[the rest of the key, value]`. */
export const recordsLike = (records: Record<string, unknown>, prefix: string) =>
  Object.entries(records).flatMap(([key, value]) =>
    key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
  );
