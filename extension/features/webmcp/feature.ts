import { serial, sleep } from '../../../lib/base/async.ts';
import { attempt, SidelongError } from '../../../lib/base/failure.ts';
import { newId } from '../../../lib/base/id.ts';
import { PAGE_TOOLS_TOPIC, type Publisher } from '../../../lib/features/webmcp/access.ts';
import { webmcp } from '../../../lib/features/webmcp/feature.ts';
import { callOwnTool, cancelOwnTool, listOwnTools } from '../../../lib/features/webmcp/main-world.ts';
import { TOOLS_CHANGED } from '../../../lib/features/webmcp/model-context.ts';
import { parseTools } from '../../../lib/features/webmcp/published.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { showToolCount } from '../../chrome/badge.ts';
import { framesOf, inFrames } from '../../chrome/frames.ts';

/** A page that is leaving says so before the next one is there to be asked. */
const SETTLE_MS = 100;

async function callIn(
  target: chrome.scripting.InjectionTarget,
  ...[name, json, signal]: Parameters<Publisher['call']>
): Promise<unknown> {
  const id = newId();
  const cancel = (): void =>
    void attempt(() =>
      chrome.scripting.executeScript({ target, world: 'MAIN', func: cancelOwnTool, args: [id] }),
    );
  signal.throwIfAborted();
  signal.addEventListener('abort', cancel);
  const outcome = await attempt(() =>
    chrome.scripting.executeScript({ target, world: 'MAIN', func: callOwnTool, args: [name, json, id] }),
  );
  signal.removeEventListener('abort', cancel);
  if (outcome.ok) return outcome.value[0]?.result;
  if (/was removed/.test(outcome.failure.message)) return null;
  throw new SidelongError('tab_changed', 'The page that published this tool has gone, so nothing ran.');
}

async function findPublishers({ id: tabId }: { id: number }): Promise<Publisher[]> {
  const listings = (await inFrames(tabId, listOwnTools, 'MAIN')).filter(
    ({ result }) => result && result !== '[]',
  );
  // The main world could lie about its origin, so that comes from the isolated one.
  const frames = listings.length ? await framesOf(tabId) : [];
  return listings.flatMap(({ documentId, result: tools }) => {
    const frame = frames.find((each) => each.documentId === documentId);
    if (!frame) return [];
    return {
      origin: frame.origin,
      path: frame.path,
      tools,
      call: (...args) => callIn(frame.target, ...args),
    };
  });
}

/** Also keeps each tab's badge, and any chat beside it, up to date with the tools that its page publishes. */
export function chromeWebMcp(host: Host): Feature {
  // A page may have published some before this worker started.
  void host.changed(PAGE_TOOLS_TOPIC);
  const waiting = new Set<number>();
  const inTurn = serial();

  async function refresh(tabId: number): Promise<void> {
    await sleep(SETTLE_MS);
    waiting.delete(tabId);
    const count = (await findPublishers({ id: tabId })).flatMap(({ tools }) => parseTools(tools)).length;
    await showToolCount(tabId, count);
    if ([...host.views].some(({ tab }) => tab.id === tabId)) await host.changed(PAGE_TOOLS_TOPIC);
  }

  chrome.runtime.onMessage.addListener((message, { tab }) => {
    const tabId = tab?.id;
    if (message !== TOOLS_CHANGED || tabId === undefined || waiting.has(tabId)) return;
    waiting.add(tabId);
    void attempt(() => inTurn(() => refresh(tabId)));
  });
  return webmcp(host, findPublishers);
}
