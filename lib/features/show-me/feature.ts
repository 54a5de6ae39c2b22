import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { Driver } from '../acting/index.ts';

declare module '../../chat/question.ts' {
  interface Questions {
    /** Waits while the visitor does one step. */
    step: { kind: 'step'; text: string; number: number; count: number };
  }
}

/** The chat that floats over the page. */
export interface ChatWindow {
  /** Hides it if it covers the point. Gives whether it did. */
  makeWay(point: { x: number; y: number }): boolean;
  open(): Promise<void>;
}

export interface TourNeeds {
  chat: ChatWindow;
  driver(): Promise<Driver>;
  /** Answers the question of the step that the visitor has just done. */
  stepDone(conversationId: string): void;
}

/** Points at a page's controls, one step at a time, while the visitor works them. The host must run in that page. */
export function showMe(host: Host, chat: ChatWindow): Feature {
  const offer = (): Promise<typeof import('./offer.ts')> => import('./offer.ts');
  const needs: TourNeeds = {
    chat,
    driver: () => host.feature('acting').driver(),
    stepDone: (id) =>
      host.threads
        .live()
        .find(({ state }) => state.conversation.id === id)
        ?.question.reply({ choice: 'yes' }),
  };
  return {
    name: 'show-me',
    tools: async (run) => (await offer()).offerShowMe(run, needs),
    opening: async (turn, tools) => (await offer()).outlineForHowTo(turn, tools),
  };
}
