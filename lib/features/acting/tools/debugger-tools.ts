import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { originOf } from '../../../base/site.ts';
import { rare } from '../../../page/locate/schema.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import { accessibilityTree } from '../debugger/accessibility-tree.ts';
import { limit } from '../primitives/definition.ts';
import { tabNamed } from './browser-tools.ts';
import { type ActingTool, defineTool, need, output } from './define.ts';
import type { Hands } from './driver.ts';
import { planObservation } from './observe.ts';

const MAX_RESULT_CHARS = 1_000_000;

const evaluation = z.object({
  result: z.object({ value: z.optional(z.unknown()) }),
  exceptionDetails: z.optional(
    z.object({ text: z.string(), exception: z.optional(z.object({ description: z.optional(z.string()) })) }),
  ),
});

function javascriptTool(hands: Hands, name: string): ActingTool {
  return defineTool({
    name,
    description: 'Debugger build: run the body of an async function of `args` in the page.',
    args: z.object({ source: z.string().check(z.maxLength(100_000)), args: rare(z.optional(z.unknown())) }),
    plan: async ({ source, args }, context) => {
      const debug = need(hands.debug, 'debugger');
      const tab = await targetTab(context);
      const site = await context.host.platform.siteMaps?.();
      if ((await site?.actions.catalog(tab.url))?.blocks(name)) {
        throw new SidelongError('capability_unavailable', `This site's map blocks ${name}.`);
      }
      const json = JSON.stringify(args ?? {});
      const sends = {
        to: originOf(tab.url),
        text: args === undefined ? source : `${source}\n\nargs: ${json}`,
      };
      return {
        // Code can do all that the other tools refuse, so the user sees every piece.
        effect: { access: 'act', tab, summary: 'Run JavaScript in the page', sends, consequential: true },
        run: async () => {
          const expression = `(async (args) => {\n${source}\n})(JSON.parse(${JSON.stringify(json)}))`;
          const answer = await debug(tab, 'Runtime.evaluate', {
            expression,
            awaitPromise: true,
            returnByValue: true,
          });
          const { result, exceptionDetails: thrown } = evaluation.parse(answer);
          if (thrown) throw new SidelongError('handler_failed', thrown.exception?.description ?? thrown.text);
          if (JSON.stringify(result.value ?? null).length > MAX_RESULT_CHARS) {
            throw new SidelongError(
              'payload_too_large',
              `The result is over ${MAX_RESULT_CHARS} characters.`,
            );
          }
          return output({ result: result.value ?? null, url: tab.url });
        },
      };
    },
  });
}

export function debuggerTools(hands: Hands): ActingTool[] {
  return [
    javascriptTool(hands, 'browser.run_javascript'),
    javascriptTool(hands, 'debug.run_javascript'),
    defineTool({
      name: 'a11y.tree',
      description: "Debugger build: outline Chrome's accessibility tree.",
      args: z.object({ max_depth: limit(12, 100), max_nodes: limit(800, 10_000) }),
      plan: async ({ max_depth, max_nodes }, context) => {
        const debug = need(hands.debug, 'debugger');
        const tab = await targetTab(context);
        return {
          effect: { access: 'observe', tab, summary: "Read the page's accessibility tree" },
          run: async () => output(await accessibilityTree(debug, tab, max_depth, max_nodes)),
        };
      },
    }),
    defineTool({
      name: 'a11y.watch',
      description: 'Debugger build: start to keep what the page announces, for a11y_events_read.',
      args: z.object({ enable_screen_reader: z._default(z.boolean(), true) }),
      plan: async ({ enable_screen_reader }, context) => {
        const debug = need(hands.debug, 'debugger');
        const tab = await targetTab(context);
        const subscription = await planObservation(
          hands,
          'a11y.announcements_subscribe',
          {},
          { ...context, pinnedTabId: tab.id },
        );
        return {
          effect: { access: 'observe', tab, summary: 'Listen to what the page announces' },
          run: async (signal, callStep) => {
            if (enable_screen_reader) await debug(tab, 'Accessibility.enable');
            await subscription.run(signal, callStep);
            return output({ watching: true });
          },
        };
      },
    }),
    defineTool({
      name: 'browser.dismiss_dialog',
      description: 'Debugger build: answer an alert, confirm or prompt.',
      args: z.object({
        accept: z._default(z.boolean(), true),
        prompt_text: z.optional(z.string()),
        tab_id: rare(z.optional(z.number())),
      }),
      plan: async ({ accept, prompt_text: promptText, tab_id }, context) => {
        const debug = need(hands.debug, 'debugger');
        const tab = await tabNamed(tab_id, context);
        const sends = promptText === undefined ? undefined : { to: originOf(tab.url), text: promptText };
        const summary = `${accept ? 'Accept' : 'Dismiss'} the page's dialog`;
        return {
          // Pages ask "Are you sure?" before what cannot be undone.
          effect: { access: 'act', tab, summary, sends, consequential: accept },
          run: async () => {
            await debug(tab, 'Page.handleJavaScriptDialog', { accept, promptText });
            return output({ dismissed: true });
          },
        };
      },
    }),
  ];
}
