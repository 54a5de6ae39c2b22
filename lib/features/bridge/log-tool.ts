import { dig, isObject, listOf } from '../../base/json.ts';
import type { Tool } from '../../tools/tool.ts';

/** A refused question may name a tab that the agent is not allowed to know. */
function withoutSubject(event: unknown): unknown {
  if (!isObject(event) || event.type !== 'approval' || event.choice !== 'no') return event;
  const { site: _site, summary: _summary, ...rest } = event;
  return rest;
}

/** The session log as the bridge gets it. The user's own copy stays whole. */
export function discreetLog(tool: Tool): Tool {
  return {
    ...tool,
    plan: async (args, context) => {
      const { effect, run } = await tool.plan(args, context);
      return {
        effect,
        run: async (signal, callStep) => {
          const { value, ...output } = await run(signal, callStep);
          const events = listOf(dig(value, 'events')).map(withoutSubject);
          return { ...output, text: '', value: { ...(isObject(value) && value), events } };
        },
      };
    },
  };
}
