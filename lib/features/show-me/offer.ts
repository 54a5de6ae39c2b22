import * as z from 'zod/mini';
import { glance } from '../../agent/glance.ts';
import type { ModelTurn } from '../../agent/turn.ts';
import { listed } from '../../tools/arguments.ts';
import { defineTool, type Run, type Tool } from '../../tools/tool.ts';
import type { TourNeeds } from './feature.ts';

const HOW_TO = /\b(?:(?:how|where) (?:do|can) I|how to|show me)\b/i;
/** A smaller model has no room for an outline beside the page. */
const MIN_CONTEXT_TOKENS = 6000;

const text = { type: 'string' };

export function offerShowMe({ contextTokens }: Run, needs: TourNeeds): Tool[] {
  const tool = defineTool({
    name: 'show_me',
    description:
      'Asked how or where to do something on this page, point at its controls in turn while the user works them. ref: from the outline, or the exact name of a control yet to appear. text: a few words to the user.',
    args: listed(z.looseObject({}), {
      steps: { type: 'array', items: { type: 'object', properties: { ref: text, text } } },
    }),
    timeoutMs: 120_000,
    plan: async (args, run) => (await import('./tour.ts')).planTour(args, run, needs),
  });
  return contextTokens < MIN_CONTEXT_TOKENS ? [] : [tool];
}

/** So that the first request can already point. */
export async function outlineForHowTo(turn: ModelTurn, tools: Map<string, Tool>): Promise<void> {
  const snapshot = tools.get('page_snapshot');
  const hasLooked = turn.answer.read().parts.some((part) => part.type === 'tool' && part.result?.state);
  if (snapshot && tools.has('show_me') && !hasLooked && HOW_TO.test(turn.prompt.text))
    await glance(turn, snapshot, {});
}
