import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { rare } from '../../../base/rare.ts';
import { originOf } from '../../../base/site.ts';
import { output } from '../../../tools/tool.ts';
import { limit } from '../primitives/definition.ts';
import { tabNamed } from './browser-tools.ts';
import { type ActingToolDefinition, actingTool, need } from './define.ts';
import { planObservation } from './observe.ts';

// Every build knows these tools, so that maps validate and a call says what it needs. Their code is in `../debugger`.

function javascriptTool(name: string): ActingToolDefinition {
  return actingTool({
    name,
    description: 'Debugger build: run the body of an async function of `args` in the page.',
    args: z.object({ source: z.string().check(z.maxLength(100_000)), args: rare(z.optional(z.unknown())) }),
    plan: async ({ source, args }, run, { driver, isBlocked }) => {
      const debug = need(driver.debugger, 'debugger');
      const tab = await run.tab();
      if (await isBlocked(name, tab))
        throw new SidelongError('capability_unavailable', `This site's map blocks ${name}.`);
      const text = args === undefined ? source : `${source}\n\nargs: ${JSON.stringify(args ?? {})}`;
      const sends = { to: originOf(tab.url), text };
      return {
        // Code can do all that the other tools refuse, so the user sees every piece.
        effect: { access: 'act', tab, summary: 'Run JavaScript in the page', sends, consequential: true },
        run: async () => output({ result: await debug.evaluate(tab, source, args ?? {}), url: tab.url }),
      };
    },
  });
}

export const debuggerTools = [
  javascriptTool('browser.run_javascript'),
  javascriptTool('debug.run_javascript'),
  actingTool({
    name: 'a11y.tree',
    description: "Debugger build: outline Chrome's accessibility tree.",
    args: z.object({ max_depth: limit(12, 100), max_nodes: limit(800, 10_000) }),
    onlyLooks: true,
    plan: async ({ max_depth, max_nodes }, run, { driver }) => {
      const debug = need(driver.debugger, 'debugger');
      const tab = await run.tab();
      return {
        effect: { access: 'observe', tab, summary: "Read the page's accessibility tree" },
        run: async () => output(await debug.accessibilityTree(tab, max_depth, max_nodes)),
      };
    },
  }),
  actingTool({
    name: 'a11y.watch',
    description: 'Debugger build: start to keep what the page announces, for a11y_events_read.',
    args: z.object({ enable_screen_reader: z._default(z.boolean(), true) }),
    onlyLooks: true,
    plan: async ({ enable_screen_reader }, run, { driver }) => {
      const debug = need(driver.debugger, 'debugger');
      const tab = await run.tab();
      const subscription = await planObservation(driver, 'a11y.announcements_subscribe', {}, run);
      return {
        effect: { access: 'observe', tab, summary: 'Listen to what the page announces' },
        run: async () => {
          if (enable_screen_reader) await debug.enableAccessibility(tab);
          await subscription.run();
          return output({ watching: true });
        },
      };
    },
  }),
  actingTool({
    name: 'browser.dismiss_dialog',
    description: 'Debugger build: answer an alert, confirm or prompt.',
    args: z.object({
      accept: z._default(z.boolean(), true),
      prompt_text: z.optional(z.string()),
      tab_id: rare(z.optional(z.number())),
    }),
    justify: 'in-chat',
    plan: async ({ accept, prompt_text: promptText, tab_id }, run, { driver }) => {
      const debug = need(driver.debugger, 'debugger');
      const tab = await tabNamed(tab_id, run);
      const sends = promptText === undefined ? undefined : { to: originOf(tab.url), text: promptText };
      const summary = `${accept ? 'Accept' : 'Dismiss'} the page's dialog`;
      return {
        // Pages ask "Are you sure?" before what cannot be undone.
        effect: { access: 'act', tab, summary, sends, consequential: accept },
        run: () => debug.answerDialog(tab, accept, promptText).then(() => output({ dismissed: true })),
      };
    },
  }),
];
