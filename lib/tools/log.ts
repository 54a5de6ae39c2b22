import type { ToolContext } from './tool.ts';
import { type Happening, unwritten } from './unwritten.ts';

const WIDGET_BATCH = 50;

/** Never fails or delays its caller. Private chats are not logged. */
export function logEvent(
  { host, thread, tab }: Pick<ToolContext, 'host' | 'thread' | 'tab'>,
  happening: Happening,
): void {
  if (thread.state.private || tab.incognito) return;
  // A conversation that was deleted in mid-run still winds down. The bridge's has no shelf to be deleted from.
  if (host.threads.homeOf(thread) && !host.threads.live().includes(thread)) return;
  const { id: conversationId, shelf } = thread.state.conversation;
  const waiting = unwritten(host).push({ at: Date.now(), conversationId, shelf, happening });
  // The widget's log is in memory anyway, so a short visit need not load the code that writes it.
  if (host.platform.logStore || waiting >= WIDGET_BATCH) {
    import('./log-store.ts').then(({ writeEvents }) => writeEvents(host)).catch(() => undefined);
  }
}
