import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';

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

/** Points at a page's controls, one step at a time, while the visitor works them. The host must run in that page. */
export function showMe(host: Host, chat: ChatWindow): Feature {
  const offer = (): Promise<typeof import('./offer.ts')> => import('./offer.ts');
  return {
    name: 'show-me',
    tools: async (run) => (await offer()).offerShowMe(run, host, chat),
    opening: async (turn, tools) => (await offer()).outlineForHowTo(turn, tools),
  };
}
