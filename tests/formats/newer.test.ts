import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { attempt } from '../../lib/base/failure.ts';
import { changeServers } from '../../lib/features/mcp/servers.ts';
import { replacePages } from '../../lib/features/recall/pages.ts';
import { addLaunchers } from '../../lib/features/reports/launchers.ts';
import { changeState } from '../../lib/features/routines/state.ts';
import { Sheets } from '../../lib/features/teach/replay/sheets.ts';
import { readCheckout } from '../../lib/features/workspace/files/checkout.ts';
import { propose } from '../../lib/features/workspace/files/review.ts';
import { upload } from '../../lib/features/workspace/files/upload.ts';
import { setGrant } from '../../lib/tools/grants.ts';
import { gate } from '../support/chat.ts';
import { memoryFolder, toBytes } from '../support/site.ts';
import { hostOver, recordsLike } from './host.ts';
import { kindOf, RELEASES } from './samples.ts';
import { WALKS } from './sites.ts';

const { records, json, bytes } = RELEASES.at(-1);
const { conversations } = json('extension-history.json');

async function chat({ openView, model }) {
  for (const { id, shelf } of conversations) {
    const view = await openView({ url: shelf });
    await attempt(() => view.request('history.open', { id }));
    await attempt(() => view.request('chat.saveDraft', { shelf, text: 'Changed' }));
    await attempt(() => view.request('history.amend', { id, title: 'Changed' }));
    const { hold, release } = gate();
    model.reply({ text: 'Changed', hold });
    for (const text of ['Now', 'Queued']) await attempt(() => view.request('chat.send', { text }));
    release();
    await view.idle();
  }
}

async function importLater({ openView }) {
  const later = conversations.map((one) => ({
    ...one,
    updatedAt: one.updatedAt + 1,
    messages: one.messages.map((message) => ({ ...message, at: message.at + 1 })),
  }));
  await (await openView()).request('history.restore', { conversations: later });
}

async function deletePacked({ store }) {
  await store.remove((await store.keys('message:')).filter((key) => !(key in records.extension)));
}

const PLAN = 'scopes/private/sites/walks.example/reports/plan.md';
const [[, { sheet: SHEET }]] = recordsLike(records.extension, 'sheet:');
const command =
  (name: string, input?: unknown) =>
  async ({ openView }) =>
    (await openView()).request(name, input);

/** A file's records are written together, and so share their version. */
const formatOf = (key: string) => kindOf(key).replace(/(?<=^workspace:files):.*/, '');

/** For each kind of record that has a version, something that changes it. */
const CHANGES = {
  settings: command('settings.update', { theme: 'light' }),
  prompts: command('prompts.remove', { id: 'p1' }),
  bridge: command('bridge.disconnect'),
  grants: ({ host }) => setGrant(host, { origin: WALKS, tool: 'changed' }, true),
  mcpServers: ({ host }) => changeServers(host, () => []),
  sheet: ({ host }) => new Sheets(host).change(SHEET.id, (sheet) => ({ ...sheet, name: 'Changed' })),
  sheets: ({ host }) => new Sheets(host).add({ ...SHEET, id: 'another' }),
  routine: ({ host }) =>
    changeState(host, recordsLike(records.extension, 'routine:')[0][0], () => ({ paused: '' })),
  recall: ({ store }) => replacePages(store, [recordsLike(records.extension, 'recall-page:')[0][0]]),
  shelf: chat,
  chat,
  draft: chat,
  'draft-files': ({ host }) => host.threads.shelves.saveDraftFiles(WALKS, {}),
  queue: chat,
  message: importLater,
  pack: deletePacked,
  'pack-index': deletePacked,
  'workspace:root': async ({ workspace }) =>
    upload(workspace, await readCheckout(memoryFolder(unzipSync(bytes('workspace.zip'))))),
  'workspace:files': ({ workspace }) => workspace.use((files) => files.write(PLAN, toBytes('Changed'))),
  'workspace:proposals': ({ workspace }) =>
    workspace.use((files) => propose(files, PLAN, toBytes('Changed'))),
  'workspace:launchers': ({ store }) =>
    addLaunchers(store, WALKS, [{ launcher: { id: 'changed' }, report: {} }]),
};

test('every kind of record has a version and is tried here, but for the few that docs/reference/formats.md explains', () => {
  const kinds = Object.entries(records.extension).map(([key, value]) => [
    formatOf(key),
    'version' in Object(value),
  ]);
  const those = (versioned: boolean) =>
    new Set(kinds.flatMap(([kind, has]) => (has === versioned ? kind : [])));
  expect(those(false)).toEqual(
    new Set(['keys', 'log:1', 'log:visitor', 'damaged', 'recall-page', 'recall-part', 'recall-term']),
  );
  // Only the built extension writes the overlay's record.
  expect(those(true)).toEqual(new Set([...Object.keys(CHANGES), 'overlay']));
});

test.for(Object.keys(CHANGES))(
  'what changes a %s record leaves one of a newer version alone',
  async (kind) => {
    const own = Object.entries(records.extension).filter(([key]) => formatOf(key) === kind);
    async function changed(raise: number) {
      const raised = own.map(([key, value]) => [key, { ...value, version: value.version + raise }]);
      const started = await hostOver({ ...records.extension, ...Object.fromEntries(raised) });
      await attempt(() => CHANGES[kind](started));
      return raised.flatMap(([key, value]) =>
        started.disk.records.get(key) === JSON.stringify(value) ? [] : key,
      );
    }
    expect(await changed(0)).not.toEqual([]);
    expect(await changed(1000)).toEqual([]);
  },
);
