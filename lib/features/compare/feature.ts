import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';

/** Puts a prompt to each of several tabs, and answers with one table. It comes before `reading`. */
export function compare(host: Host): Feature {
  return {
    name: 'compare',
    answer: (turn) =>
      turn.prompt.asTable && turn.prompt.tabs?.length
        ? import('./table.ts').then(({ answerWithTable }) =>
            answerWithTable({ ...turn, sources: host.feature('reading').sources }),
          )
        : undefined,
  };
}
