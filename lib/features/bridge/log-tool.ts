import { dig, isObject, listOf } from '../../base/json.ts';
import type { Tool } from '../../tools/tool.ts';

/** A refused question may name a tab that the agent is not allowed to know. */
function withoutSubject(event: unknown): unknown {
  if (!isObject(event) || event.type !== 'approval' || event.choice !== 'no') return event;
  const { site: _site, summary: _summary, ...rest } = event;
  return rest;
}

/** The session log as the bridge gets it. The user's own copy stays whole. */
export function withoutRefusedSubjects(tool: Tool): Tool {
  return {
    ...tool,
    plan: async (args, run) => {
      const planned = await tool.plan(args, run);
      return {
        ...planned,
        run: async () => {
          const { details, ...output } = await planned.run();
          const events = listOf(dig(details, 'events')).map(withoutSubject);
          return { ...output, content: undefined, details: { ...(isObject(details) && details), events } };
        },
      };
    },
  };
}
