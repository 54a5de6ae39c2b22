import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { validate } from '../../base/validate.ts';
import { centerOf } from '../../page/geometry.ts';
import { elementOf } from '../../page/refs.ts';
import type { PlannedCall, Run, ToolOutput } from '../../tools/tool.ts';
import { comeToRest, type Driver, withRefs } from '../acting/index.ts';
import type { TourNeeds } from './feature.ts';
import { pointAt } from './pointer.ts';
import { whenWorked } from './worked.ts';

const MAX_STEPS = 20;

const stepSchema = z.object({
  ref: z.string().check(z.minLength(1)),
  text: z.string().check(z.maxLength(300)),
});
const argsSchema = z.object({ steps: z.array(stepSchema).check(z.minLength(1), z.maxLength(MAX_STEPS)) });

async function find(name: string, driver: Driver, tab: Tab, run: Run): Promise<Element> {
  const { ref } = await withRefs(driver, tab, run, { ref: name }, false);
  if (typeof ref === 'string') return elementOf(ref);
  throw new SidelongError('target_not_found', `Nothing on the page has the name "${name}".`);
}

/** It only looks and points, so it needs no approval. */
export async function planTour(args: unknown, run: Run, needs: TourNeeds): Promise<PlannedCall> {
  const { chat } = needs;
  const { steps } = validate(argsSchema, args, 'arguments');
  const tab = await run.tab();
  const driver = await needs.driver();
  let hidChat = false;

  /** False if the user ends the tour. */
  async function show(element: Element, text: string, number: number): Promise<boolean> {
    const step = new AbortController();
    pointAt(element, text, step.signal);
    if (chat.makeWay(centerOf(element.getBoundingClientRect()))) hidChat = true;
    whenWorked(element, () => needs.stepDone(run.conversationId), step.signal);
    // Should the step load a page, the turn goes on there.
    await driver.hookPage?.(tab, []);
    const asked = run.ask({ kind: 'step', text, number, count: steps.length });
    return (await asked.finally(() => step.abort())).choice !== 'no';
  }

  async function tour(): Promise<ToolOutput> {
    for (const [done, { ref, text }] of steps.entries()) {
      const element = await find(ref, driver, tab, run).catch((error: unknown) => {
        const { code, message } = toFailure(error);
        throw new SidelongError(code, `Step ${done + 1} cannot be shown. ${message}`);
      });
      if (!(await show(element, text, done + 1)))
        return { content: `The user ended it at step ${done + 1}.` };
      await comeToRest(driver, tab, [], run.signal);
    }
    return { content: 'The user went through every step. Say so briefly, or look again if more are needed.' };
  }

  return {
    effect: { access: 'read', tab, summary: 'Point at the page’s controls' },
    run: () => tour().finally(() => hidChat && void chat.open()),
  };
}
