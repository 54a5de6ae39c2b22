// What each release stored opens whole today. What is expected comes from the samples, and never from today's code.

import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { pairingToken } from '../../cli/bridge/token.ts';
import { decodeText } from '../../lib/base/text-file.ts';
import { readConfig } from '../../lib/features/bridge/config.ts';
import { headersOf, listServers } from '../../lib/features/mcp/servers.ts';
import { indexIn } from '../../lib/features/recall/pages.ts';
import { launchersAt } from '../../lib/features/reports/launchers.ts';
import { searchIndex } from '../../lib/features/site-search/index.ts';
import { proposals } from '../../lib/features/workspace/files/review.ts';
import { zipWorkspace } from '../../lib/features/workspace/files/zip.ts';
import { readArchive } from '../../lib/store/history/archive.ts';
import { ownConfig } from '../support/bridge.ts';
import { toBytes, workspaceOf } from '../support/site.ts';
import { hostOver, recordsLike } from './host.ts';
import { RELEASES } from './samples.ts';
import { WALKS } from './sites.ts';

const bytesOf = ({ text, base64 }) => toBytes(text ?? Buffer.from(base64, 'base64'));

async function historyIn(view) {
  const { entries } = await view.request('history.list', {});
  return Promise.all(entries.map(async ({ id }) => (await view.request('history.read', { ids: [id] }))[0]));
}

describe.for(RELEASES)('from $version', ({ bytes, json, records }) => {
  const stored = records.extension;

  describe.for(['extension', 'widget'])('the %s’s', (place) => {
    const { conversations } = json(`${place}-history.json`);

    test('shelves hold all that it exported, with their drafts and open conversations', async () => {
      const { host, openView } = await hostOver(records[place]);
      const view = await openView();
      expect(await historyIn(view)).toMatchObject(conversations);
      for (const [shelf, { data }] of recordsLike(records[place], 'shelf:'))
        expect(await host.threads.shelves.front(shelf)).toMatchObject(data);
      for (const [shelf, { data }] of recordsLike(records[place], 'draft:'))
        expect(await host.threads.shelves.draft(shelf)).toBe(data);
      for (const [shelf, { data }] of recordsLike(records[place], 'draft-files:of:'))
        expect(await host.threads.shelves.draftFiles(shelf)).toEqual(data);
      expect(view.notices()).toEqual([]);
    });

    test('export imports whole', async () => {
      const archive = await readArchive(new Blob([bytes(`${place}-history.json`)]));
      const view = await (await hostOver({})).openView();
      await view.request('history.restore', { conversations: archive.conversations });
      expect(archive.faults).toEqual([]);
      expect(await historyIn(view)).toMatchObject(conversations);
    });

    test('settings keep their values', async () => {
      const { version: _, ...settings } = records[place].settings;
      expect(await (await hostOver(records[place])).host.settings.read()).toMatchObject(settings);
    });
  });

  test('every conversation opens in a view and goes on, and a queued message still waits', async () => {
    const { openView } = await hostOver(stored);
    for (const { id, shelf, messages } of json('extension-history.json').conversations) {
      const view = await openView({ url: shelf });
      await view.request('history.open', { id });
      expect(view.state().queue).toMatchObject(stored[`queue:${id}`]?.data ?? []);
      await view.ask('And now?');
      expect(view.state().conversation.messages.slice(0, messages.length)).toMatchObject(messages);
      expect(view.state().conversation.messages.at(-1).status).toBe('done');
    }
  });

  test('keys, prompts, grants, MCP servers and the bridge’s pairing are all there', async () => {
    const { host, openView } = await hostOver(stored);
    const view = await openView();
    for (const [name, key] of Object.entries(stored.keys)) expect(await host.settings.key(name)).toBe(key);
    expect(await view.request('prompts.list', { all: true })).toMatchObject(stored.prompts.prompts);
    expect((await view.request('permissions.list')).grants).toMatchObject(stored.grants.grants);
    const servers = await listServers(host);
    expect(servers).toMatchObject(stored.mcpServers.servers);
    expect(await headersOf(host, servers[0])).toEqual({ Authorization: expect.stringMatching(/^Bearer ./) });

    await ownConfig({ 'sidelong/bridge-token': bytes('bridge-token') });
    expect(await readConfig(host)).toEqual({
      url: stored.bridge.url,
      enabled: true,
      token: await pairingToken(),
    });
  });

  if (records.extension.recall)
    test('recall finds its pages', async () => {
      const { store } = await hostOver(records.extension);
      const { hits } = await searchIndex(await indexIn(store, async () => true), 'bees');
      expect(hits[0].url).toBe(`${WALKS}/bees`);
    });

  test('the log has every event, in order', async () => {
    const view = await (await hostOver(stored)).openView();
    expect(await view.request('log.read', {})).toMatchObject({
      visitorId: stored['log:visitor'],
      events: recordsLike(stored, 'log:1:').map(([, event]) => event),
    });
  });

  test('the workspace has every byte, pending change, proposal and launcher', async () => {
    const { workspace, store } = await hostOver(stored);
    expect(unzipSync(await zipWorkspace(workspace))).toEqual(unzipSync(bytes('workspace.zip')));
    const { generation, origin } = stored['workspace:root'].data;
    const prefix = `workspace:files:${generation}:`;
    await workspace.use(async (files) => {
      expect(files.origin).toMatchObject(origin);
      expect(await files.changes()).toMatchObject(stored[`${prefix}changes`].data);
      for (const [path, { data }] of recordsLike(stored, `${prefix}base:`))
        expect(await files.base(path)).toEqual(bytesOf(data));
      expect(await proposals(files)).toEqual(
        stored['workspace:proposals'].data.map(({ before, after, ...rest }) => ({
          ...rest,
          before: before && bytesOf(before),
          after: bytesOf(after),
        })),
      );
    });
    expect(await launchersAt(store, WALKS)).toMatchObject(stored[`workspace:launchers:${WALKS}`].data);
  });

  test('its zip uploads with no problem, and comes back the same', async () => {
    const files = unzipSync(bytes('workspace.zip'));
    const { workspace, report } = await workspaceOf(files);
    const maps = Object.keys(files).filter((path) => path.endsWith('/actions.json'));
    const actions = maps.flatMap((path) => JSON.parse(decodeText(files[path])).tools);
    expect(actions).not.toEqual([]);
    expect(report).toMatchObject({ problems: [], actions: actions.length });
    expect(unzipSync(await zipWorkspace(workspace))).toEqual(files);
  });
});
