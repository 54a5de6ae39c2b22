import { sleep } from '../../../lib/base/async.ts';
import { attempt, SidelongError } from '../../../lib/base/failure.ts';
import type { Browser } from '../../../lib/features/acting/tools/driver.ts';
import { toTab } from '../../chrome/tabs.ts';
import { screenshot } from './screenshot.ts';

const NO_GROUP = -1;
const POLL_MS = 100;
const MAX_LOAD_MS = 10_000;

export const chromeBrowser: Browser = {
  screenshot,
  navigate: async ({ id }, url) =>
    void (await (url ? chrome.tabs.update(id, { url }) : chrome.tabs.reload(id))),
  open: async ({ id, windowId }, url, wanted) => {
    const active = wanted && (await chrome.tabs.get(id)).active;
    return toTab(await chrome.tabs.create({ windowId, openerTabId: id, url, active }));
  },
  group: async ({ id, windowId }, opener) => {
    const related = (await chrome.tabs.query({ windowId })).filter((each) =>
      [each.id, each.openerTabId].includes(opener.id),
    );
    const known = related.find(({ groupId }) => groupId !== NO_GROUP)?.groupId;
    // A pop-up window has no groups.
    const made = await attempt(() =>
      chrome.tabs.group({
        tabIds: id,
        groupId: known,
        ...(known === undefined && { createProperties: { windowId } }),
      }),
    );
    if (made.ok && known === undefined)
      await chrome.tabGroups?.update(made.value, { title: 'Sidelong', color: 'blue' });
  },
  close: async ({ id, windowId }) => {
    if ((await chrome.tabs.query({ windowId })).length === 1) {
      throw new SidelongError('invalid_input', 'The last tab of a window stays open.');
    }
    await chrome.tabs.remove(id);
  },
  activate: async ({ id }) => void (await chrome.tabs.update(id, { active: true })),
  children: async ({ id }) =>
    (await chrome.tabs.query({})).filter(({ openerTabId }) => openerTabId === id).map(toTab),
  settled: async ({ id }, signal) => {
    for (let waited = 0; ; waited += POLL_MS) {
      await sleep(POLL_MS, signal);
      const tab = await chrome.tabs.get(id);
      if (tab.status !== 'loading' || waited >= MAX_LOAD_MS) return toTab(tab);
    }
  },
};
