import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { hashOf } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import { anyObject } from '../../tools/arguments.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import { defineTool, output, type PlannedCall } from '../../tools/tool.ts';
import { assertCallable, callAction, Findings, parseMap, tabPage } from '../site-maps/index.ts';
import { readJson } from '../workspace/index.ts';
import { compile } from './lesson/compile.ts';
import { withTaught } from './lesson/map-file.ts';
import type { ReplayNeeds } from './replay/needs.ts';
import { confirm, stepPages } from './replay/replay.ts';
import { sending } from './replay/rows-tool.ts';

export const tryTool = defineTool({
  name: 'teach.try',
  description: 'Run the action that is being reviewed.',
  args: z.object({ arguments: anyObject }),
  hidden: true,
  timeoutMs: 10 * 60_000,
  async plan({ arguments: given }, run, { access, readCards }: ReplayNeeds): Promise<PlannedCall> {
    const tab = await run.tab();
    const { review } = await readCards(tab);
    const lesson = review?.origin === originOf(tab.url) ? review.lesson : undefined;
    const map = lesson && parseMap(readJson(withTaught(undefined, compile(lesson))), new Findings());
    const action = map?.actions[0];
    if (!map || !action) throw new SidelongError('not_found', 'No action is being reviewed on this site.');
    assertCallable(action, given);
    return {
      effect: {
        ...sending(tab, `Try the action ${action.name}`, given),
        consequential: soundsConsequential(action.name),
        stored: { name: `teach.try ${action.name}`, version: hashOf([action.form, action.extensions]) },
      },
      run: async () =>
        output(await callAction(action, map, given, tabPage(tab, access, run), { stepPages, confirm })),
    };
  },
});
