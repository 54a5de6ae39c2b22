import { MAX_ADDED } from '../../chat/added-schema.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { KeyValueStore } from '../../store/key-value-store.ts';
import type { PageContent } from '../reading/index.ts';
import type { Page } from './pages.ts';
import { topicOf } from './question.ts';

/** A question may be about this many tabs. */
const MAX_LATEST = MAX_ADDED + 1;

declare module '../../host/feature.ts' {
  interface Features {
    recall: FeatureWith<typeof import('./commands.ts')> & { store(): KeyValueStore };
  }
}

/** Keeps the pages that the user has asked about, and answers where they read something. It comes before `reading`. */
export function recall(host: Host, open: () => KeyValueStore): Features['recall'] {
  let store: KeyValueStore | undefined;
  let latest: PageContent[] = [];
  let forgotten: Page[] = [];
  const keeping = (): Promise<typeof import('./keeping.ts')> => import('./keeping.ts');
  return {
    name: 'recall',
    store: () => (store ??= open()),
    commands: () => import('./commands.ts'),
    hasRead: (content, tab) => {
      if (!tab.incognito) latest = [content, ...latest].slice(0, MAX_LATEST);
    },
    answer: (turn) => {
      const topic = topicOf(turn.prompt);
      return topic
        ? import('./answer.ts').then(({ answerFromRecall }) => answerFromRecall(host, turn, topic))
        : undefined;
    },
    closing: async (turn) => (await keeping()).keepFromTurn(host, turn, latest),
    forget: async (matches) => {
      forgotten = await (await keeping()).forgetConversations(host, matches);
    },
    restored: async (conversation) => (await keeping()).keepFromConversation(host, conversation, forgotten),
  };
}
