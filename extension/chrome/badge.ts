import { voiceStrings } from '../../components/features/voice/strings.ts';
import { serial } from '../../lib/base/async.ts';
import { attempt } from '../../lib/base/failure.ts';

// The toolbar button's badge tells of a live call on every tab, and of the tools that a tab's page publishes.
// A tab's own text hides the general one, so it has to carry both.

const LIVE_MARK = '●';
const COLORS = { live: '#b3261e', idle: '#0b57d0' };

const inTurn = serial();

function write(tabId: number, count: number, live: boolean): Promise<void> {
  // Unlike an empty text, none at all lets the general one through.
  return chrome.action.setBadgeText({ tabId, text: count ? `${live ? LIVE_MARK : ''}${count}` : undefined });
}

export function showToolCount(tabId: number, count: number): Promise<void> {
  return inTurn(async () => {
    const live = Boolean(await chrome.action.getBadgeText({}));
    await chrome.action.setBadgeBackgroundColor({ color: live ? COLORS.live : COLORS.idle });
    await write(tabId, count, live);
  });
}

export function showLive(live: boolean): void {
  void inTurn(async () => {
    await Promise.all([
      chrome.action.setBadgeText({ text: live ? voiceStrings.voiceBadge : '' }),
      chrome.action.setBadgeBackgroundColor({ color: live ? COLORS.live : COLORS.idle }),
      chrome.action.setTitle({ title: live ? voiceStrings.voiceBadgeTitle : '' }),
    ]);
    for (const { id: tabId = chrome.tabs.TAB_ID_NONE } of await chrome.tabs.query({})) {
      await attempt(async () => {
        const count = Number((await chrome.action.getBadgeText({ tabId })).replace(LIVE_MARK, ''));
        if (count) await write(tabId, count, live);
      });
    }
  });
}
