import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import type { Debugger } from '../tools/driver.ts';
import { accessibilityTree } from './accessibility-tree.ts';
import { type SendCommand, sendTrusted } from './trusted-input.ts';

const MAX_RESULT_CHARS = 1_000_000;

const evaluation = z.object({
  result: z.object({ value: z.optional(z.unknown()) }),
  exceptionDetails: z.optional(
    z.object({ text: z.string(), exception: z.optional(z.object({ description: z.optional(z.string()) })) }),
  ),
});

export function createDebugger(debug: SendCommand): Debugger {
  return {
    sendInput: (call) => sendTrusted({ ...call, debug }),
    accessibilityTree: (...args) => accessibilityTree(debug, ...args),
    enableAccessibility: (tab) => debug(tab, 'Accessibility.enable'),
    answerDialog: (tab, accept, promptText) =>
      debug(tab, 'Page.handleJavaScriptDialog', { accept, promptText }),
    evaluate: async (tab, source, args) => {
      const expression = `(async (args) => {\n${source}\n})(JSON.parse(${JSON.stringify(JSON.stringify(args))}))`;
      const answer = await debug(tab, 'Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      const {
        result: { value = null },
        exceptionDetails: thrown,
      } = evaluation.parse(answer);
      if (thrown) throw new SidelongError('handler_failed', thrown.exception?.description ?? thrown.text);
      if (JSON.stringify(value).length <= MAX_RESULT_CHARS) return value;
      throw new SidelongError('payload_too_large', `The result is over ${MAX_RESULT_CHARS} characters.`);
    },
  };
}
