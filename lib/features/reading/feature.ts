import * as z from 'zod/mini';
import type { Tab } from '../../base/tabs.ts';
import { hasAdded } from '../../chat/added-schema.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { PageContent, Reader } from './content/content.ts';
import type { Likeness } from './content/likeness.ts';
import type { Sources } from './read-tool.ts';

declare module '../../host/feature.ts' {
  interface Feature {
    /** Sees all of each page that a tool reads. */
    hasRead?(content: PageContent, tab: Tab): void;
  }
  interface Features {
    reading: FeatureWith<typeof import('./commands.ts')> & { reader: Reader; sources: Sources };
  }
}

declare module '../../chat/question.ts' {
  interface Questions {
    many_requests: { kind: 'many_requests'; requests: number };
  }
}

const settings = { summaryLength: z.optional(z.enum(['short', 'long'])) };

declare module '../../store/settings.ts' {
  interface Settings extends z.infer<z.ZodMiniObject<typeof settings>> {}
}

const instructions = `When a question may be about the page, answer from its text, and read it first if you have not. Never guess from a title.
After a claim, cite its passage, like [3]. Quote only exact words. Say so if you saw only part of a page or none, or it lacks the answer.`;

/** Reads pages, selections and files, summarizes them, and answers from them with no model. */
export function reading(host: Host, reader: Reader): Features['reading'] {
  const likeness: Likeness = async (...args) =>
    host.features.find((each) => each.likeness)?.likeness?.(...args);
  const read: Reader['read'] = async (...args) => {
    const content = await reader.read(...args);
    for (const each of host.features) each.hasRead?.(content, args[0]);
    return content;
  };
  const sources = { reader: { ...reader, read }, tabs: host.tabs, likeness };
  return {
    name: 'reading',
    reader,
    sources,
    instructions,
    settings,
    commands: () => import('./commands.ts'),
    tools: async (run) => (await import('./added.ts')).readingTools(sources, run),
    opening: async (turn, tools) => (await import('./opening.ts')).readingForQuestion(turn, tools),
    prefetch: async (turn) => (await import('./readings.ts')).readForQuestion({ ...turn, sources }),
    refit: async (turn) => (await import('./readings.ts')).readAgain({ ...turn, sources }),
    answer: ({ model, ...given }) => {
      const turn = { ...given, sources };
      if (!model)
        return import('./extractive-turn.ts').then(({ answerWithoutModel }) => answerWithoutModel(turn));
      if (turn.prompt.intent === 'summarize')
        return import('./summarize.ts').then(({ summarize }) => summarize({ ...turn, model }));
      if (!hasAdded(turn.prompt)) return undefined;
      return import('./added-turn.ts').then(({ answerAboutAdded }) => answerAboutAdded({ ...turn, model }));
    },
  };
}
