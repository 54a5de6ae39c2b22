import * as z from 'zod/mini';
import { estimateTokens } from '../../../base/tokens.ts';
import { MAX_RESULT_TOKENS } from '../../../tools/bound.ts';
import { MAX_EVENTS, readLog, type SessionLog } from '../../../tools/log-store.ts';
import { MAX_INTERVAL_MS, setPace } from '../../../tools/pacing.ts';
import { parseArguments, type Tool } from '../../../tools/tool.ts';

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

const sessionLog: Tool = {
  name: 'runtime.session.log',
  description: "Sidelong's own log of recent turns, tool calls and failures, oldest first.",
  parameters: { type: 'object', properties: { limit: { type: 'integer', minimum: 1, maximum: MAX_EVENTS } } },
  plan: async (args, { host, thread, budgetTokens }) => {
    const schema = z.object({ limit: z._default(z.int().check(z.minimum(1)), DEFAULT_EVENTS) });
    const log = await readLog(host, parseArguments(schema, args).limit);
    const { id } = thread.state.conversation;
    const others = log.events.some(({ conversationId }) => conversationId !== id);
    return {
      effect: others
        ? { access: 'act', summary: 'Show the model the session log, which includes other conversations' }
        : undefined,
      run: async () => ({
        text: JSON.stringify(fitted(log, budgetTokens)),
        value: log,
        untrusted: true,
        // Even this conversation's events may hold what an edit has since removed from it.
        origins: ['log'],
      }),
    };
  },
};

const configurePacing: Tool = {
  name: 'runtime.configure_pacing',
  description: 'Set the least time between clicks, scrolls and keys in a tab. It is 500 ms by default.',
  parameters: {
    type: 'object',
    properties: { min_interval_ms: { type: 'integer', minimum: 0, maximum: MAX_INTERVAL_MS } },
    required: ['min_interval_ms'],
  },
  plan: async (args, context) => {
    const schema = z.object({ min_interval_ms: z.number().check(z.minimum(0), z.maximum(MAX_INTERVAL_MS)) });
    const value = parseArguments(schema, args);
    return {
      run: async () => {
        await setPace(context, value.min_interval_ms);
        return { text: '', value };
      },
    };
  },
};

export const runtimeTools: Tool[] = [sessionLog, configurePacing];
