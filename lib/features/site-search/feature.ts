import { hasAdded } from '../../chat/added-schema.ts';
import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';

const instructions = `You answer for this whole site. Passages from its other pages come with the question, and search_site finds more: try other words before you give up. If the site does not hold the answer, say so plainly, and end with [0].`;

/** Answers from a site's static index, whose folder `folder` gives. */
export function siteSearch(host: Host, folder: () => string | undefined): Feature {
  const load = (): Promise<typeof import('./turn.ts')> => import('./turn.ts');
  const index = (): string => folder() ?? '';
  return {
    name: 'site-search',
    enabled: () => Boolean(folder()),
    instructions,
    tools: async () => [(await load()).searchTool(index())],
    opening: async (turn) => (await load()).searchForQuestion(turn, index()),
    prefetch: async (turn) => (await load()).searchForQuestion(turn, index()),
    closing: async ({ model, ...turn }) => {
      if (model && !turn.prompt.intent) (await load()).markUnanswered({ ...turn, model });
    },
    answer: (turn) => {
      const hasSubject =
        turn.prompt.intent || turn.messages().some((it) => it.role === 'user' && hasAdded(it));
      if (turn.model || hasSubject) return undefined;
      const { sources } = host.feature('reading');
      return load().then(({ answerFromSite }) => answerFromSite({ ...turn, sources }, index()));
    },
  };
}
