import { SidelongError } from '../../../base/failure.ts';
import type { ToolPart } from '../../../chat/transcript.ts';
import type { Platform } from '../../../host/setup.ts';
import type { Tool, ToolContext } from '../../../tools/tool.ts';
import { wireName } from '../../../tools/wire-name.ts';

// What a conversation that only reads is shown of acting. Which tools it has loaded is read from its
// transcript, so that lasts through restarts with nothing to store.

export const SCREENSHOT_TIMEOUT_MS = 10_000;

const ACTING =
  /^(?:tools[._]load$|page[._]snapshot$|(?:browser|dom|keyboard|locator|pointer|text|viewport)[._])/;

function callsOf({ thread }: ToolContext): ToolPart[] {
  return thread.state.conversation.messages.flatMap((message) =>
    message.role === 'assistant' ? message.parts.filter((part) => part.type === 'tool') : [],
  );
}

export function wasActing(context: ToolContext): boolean {
  return callsOf(context).some(({ name }) => ACTING.test(name));
}

/** Whether the conversation has loaded the tool, or called it unseen. */
export function isAskedFor(tool: Tool, context: ToolContext): boolean {
  const wanted = wireName(tool.name);
  return callsOf(context).some((call) =>
    call.name === 'tools.load'
      ? call.arguments.replaceAll('.', '_').includes(`"${wanted}"`)
      : wireName(call.name) === wanted,
  );
}

export function gatewayTools(kind: Platform['kind'], everything: () => Promise<Tool[]>): Tool[] {
  const standIn = (name: string, description: string): Tool => ({
    name,
    description,
    parameters: { type: 'object', properties: {} },
    plan: async (args, context) => {
      const tool = (await everything()).find((each) => each.name === name);
      if (tool) return tool.plan(args, context);
      throw new SidelongError('capability_unavailable', `${name} is not available here.`);
    },
  });

  const load: Tool = {
    name: 'tools.load',
    description:
      'List more tools (waiting, dragging, tabs, clipboard, overlays, logs), or load some by name.',
    parameters: { type: 'object', properties: { names: { type: 'array', items: { type: 'string' } } } },
    plan: async (args) => (await import('../../../tools/load-tool.ts')).planLoad(args, await everything()),
  };

  return [
    standIn(
      'page.snapshot',
      'To operate the page, start here: lists its controls and loads the tools to use them.',
    ),
    ...(kind === 'extension'
      ? [{ ...standIn('browser.screenshot', 'See the page.'), timeoutMs: SCREENSHOT_TIMEOUT_MS }]
      : []),
    load,
  ];
}
