import * as z from 'zod/mini';
import { estimateTokens } from '../../../base/tokens.ts';
import { MAX_RESULT_TOKENS } from '../../../tools/bound.ts';
import { MAX_EVENTS, type SessionLog } from '../../../tools/log-store.ts';
import { MAX_INTERVAL_MS } from '../../../tools/pacing.ts';
import { actingTool } from './define.ts';

const DEFAULT_EVENTS = 80;
const ENVELOPE_TOKENS = 100;

/** The latest events that fit, so that what the model gets is still whole JSON. */
function fitted(log: SessionLog, budgetTokens: number): SessionLog {
  let room = Math.min(budgetTokens, MAX_RESULT_TOKENS) - ENVELOPE_TOKENS;
  const lastLeftOut = log.events.findLastIndex((event) => {
    room -= estimateTokens(`${JSON.stringify(event)},`);
    return room < 0;
  });
  return { ...log, events: log.events.slice(lastLeftOut + 1) };
}

const sessionLog = actingTool({
  name: 'runtime.session.log',
  description: "Sidelong's own log of recent turns, tool calls and failures, oldest first.",
  args: z.object({
    limit: z._default(z.int().check(z.minimum(1), z.meta({ maximum: MAX_EVENTS })), DEFAULT_EVENTS),
  }),
  justify: undefined,
  tabless: true,
  plan: async ({ limit }, { conversationId: id, budgetTokens }, { readLog }) => {
    const log = await readLog(limit);
    const others = log.events.some(({ conversationId }) => conversationId !== id);
    return {
      effect: others
        ? { access: 'act', summary: 'Show the model the session log, which includes other conversations' }
        : undefined,
      run: async () => ({
        content: JSON.stringify(fitted(log, budgetTokens)),
        details: log,
        untrusted: true,
        // Even this conversation's events may hold what an edit has since removed from it.
        origins: ['log'],
      }),
    };
  },
});

const configurePacing = actingTool({
  name: 'runtime.configure_pacing',
  description: 'Set the least time between clicks, scrolls and keys in a tab. It is 500 ms by default.',
  args: z.object({ min_interval_ms: z.int().check(z.minimum(0), z.maximum(MAX_INTERVAL_MS)) }),
  justify: undefined,
  tabless: true,
  plan: async (details, _, { setPace }) => ({
    run: () => setPace(details.min_interval_ms).then(() => ({ details })),
  }),
});

export const runtimeTools = [sessionLog, configurePacing];
