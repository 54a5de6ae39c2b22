import type { KeyValueStore } from './key-value-store.ts';

// What a conversation leaves in session storage has a key of this form, so that it goes with the conversation.

const PREFIX = 'scratch:';

/** With no conversation, it is how every conversation's key of that name begins. */
export const scratchKey = (name: string, conversationId = ''): string => `${PREFIX}${name}:${conversationId}`;

export async function dropScratch(sessionStore: KeyValueStore, conversationIds: string[]): Promise<void> {
  const keys = await sessionStore.keys(PREFIX);
  await sessionStore.remove(keys.filter((key) => conversationIds.some((id) => key.endsWith(`:${id}`))));
}
