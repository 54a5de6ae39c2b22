import { dropScratch } from '../store/scratch.ts';
import { forgetEvents } from '../tools/log-store.ts';
import type { ConversationTest } from './feature.ts';
import type { Host } from './host.ts';

/** The tool log quotes what was asked and read, so it goes with the conversations, as does what features keep. */
export async function forget(
  host: Host,
  ids: string[],
  matches: ConversationTest = ({ conversationId }) => ids.includes(conversationId),
): Promise<void> {
  await dropScratch(host.sessionStore, ids);
  for (const feature of host.features) await feature.forget?.(matches);
  await forgetEvents(host, matches);
}
