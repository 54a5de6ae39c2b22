import type { AssistantMessage, UserMessage } from '../../chat/transcript.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { Feedback } from './entry.ts';

export type Tell = (verdict: Feedback['verdict'], prompt: UserMessage, answer: AssistantMessage) => void;

declare module '../../host/feature.ts' {
  interface Features {
    feedback: FeatureWith<typeof import('./commands.ts')> & { report: Tell };
  }
}

/** Lets a visitor rate answers, and tells the site of ratings and unanswered questions. */
export function feedback(host: Host, tell: Tell): Features['feedback'] {
  const report: Tell = (...given) => {
    tell(...given);
    // The visitor loses nothing if the owner's log misses a line.
    if (host.site().model)
      import('./send.ts').then(({ sendToGateway }) => sendToGateway(host, ...given)).catch(() => {});
  };
  return {
    name: 'feedback',
    report,
    commands: () => import('./commands.ts'),
    closing: (turn) => {
      const answer = turn.answer.read();
      if (answer.unanswered && !turn.private) report('unanswered', turn.prompt, answer);
    },
  };
}
