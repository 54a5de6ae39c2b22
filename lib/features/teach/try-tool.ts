import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { hashOf } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import { ROW_SLOT } from '../../page/locate/target.ts';
import { anyObject } from '../../tools/arguments.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import { defineTool, output, type PlannedCall } from '../../tools/tool.ts';
import { type Action, assertCallable, callAction, Findings, parseMap, tabPage } from '../site-maps/index.ts';
import { readJson } from '../workspace/index.ts';
import { compile } from './lesson/compile.ts';
import { type LessonStep, targetIn } from './lesson/lesson.ts';
import { withTaught } from './lesson/map-file.ts';
import { firstSendingStep } from './lesson/sending.ts';
import { literal } from './lesson/templates.ts';
import type { ReplayNeeds } from './replay/needs.ts';
import { confirm, stepPages } from './replay/replay.ts';
import { sending } from './replay/rows-tool.ts';

/** The action up to the step with that id. Its target is still looked for. */
function upTo(action: Action, id: string | undefined, output: string): Action {
  if (action.form.kind !== 'workflow') return action;
  const { workflow } = action.form;
  const steps = workflow.steps.slice(
    0,
    workflow.steps.findIndex((step) => step.id === id),
  );
  return { ...action, form: { kind: 'workflow', workflow: { ...workflow, steps, output: literal(output) } } };
}

function stoppedBefore({ gesture }: LessonStep): string {
  const name = gesture.kind === 'key' ? gesture.key : targetIn(gesture)?.name?.replace(ROW_SLOT, '').trim();
  return `Stopped before ${name ? `“${name}”` : 'a click'}, which may send or change something. The steps before it worked.`;
}

export const tryTool = defineTool({
  name: 'teach.try',
  description: 'Run the action that is being reviewed.',
  args: z.object({ arguments: anyObject, send: z.optional(z.boolean()) }),
  hidden: true,
  timeoutMs: 10 * 60_000,
  async plan({ arguments: given, send }, run, { access, readCards }: ReplayNeeds): Promise<PlannedCall> {
    const tab = await run.tab();
    const { review } = await readCards(tab);
    const lesson = review?.origin === originOf(tab.url) ? review.lesson : undefined;
    const compiled = lesson && compile(lesson);
    const map = compiled && parseMap(readJson(withTaught(undefined, compiled)), new Findings());
    const whole = map?.actions[0];
    if (!map || !whole) throw new SidelongError('not_found', 'No action is being reviewed on this site.');
    assertCallable(whole, given);

    // The demonstration has just sent this very record.
    const at = send ? -1 : firstSendingStep(lesson.steps);
    const held = lesson.steps[at];
    const action = held ? upTo(whole, compiled.ids[at], stoppedBefore(held)) : whole;
    const replay = { stepPages, confirm: held ? async () => ({}) : confirm };
    return {
      effect: {
        ...sending(tab, `Try the action ${action.name}`, given),
        consequential: !held && soundsConsequential(action.name),
        stored: { name: `teach.try ${action.name}`, version: hashOf([action.form, action.extensions]) },
      },
      run: async () => output(await callAction(action, map, given, tabPage(tab, access, run), replay)),
    };
  },
});
