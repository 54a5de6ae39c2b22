import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { dig } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import { wrapUntrusted } from '../../base/untrusted.ts';
import { nameTarget, type Target } from '../../page/locate/target.ts';
import { defineTool, type PlannedCall } from '../../tools/tool.ts';
import type { Driver } from '../acting/index.ts';
import { brokenStep } from './repair.ts';
import type { ReplayNeeds } from './replay/needs.ts';

const TIME_LIMIT_MS = 3 * 60_000;

const SYSTEM =
  'A recorded step no longer finds its element. Given what the element was and an outline of the page now, answer with only the ref of the element that does the same job, such as kq12, or with NONE if there is no such element. It must be in the same row, unless the row is given as {% input… %}: then any row will do.';

interface Needs extends ReplayNeeds {
  driver(): Promise<Driver>;
  askModel(system: string, text: string, signal: AbortSignal): Promise<string>;
}

async function targetAt(driver: Driver, tab: Tab, ref: string): Promise<Target | undefined> {
  const page = await driver.primitives(tab, []);
  const reply = await page.inspect({ name: 'dom.focus', args: { locator: { ref } }, sighted: true });
  return 'done' in reply ? reply.done.sighting?.target : undefined;
}

/** The model only proposes. Nothing is clicked, and the map changes when the user accepts the diff. */
export const findTargetTool = defineTool({
  name: 'teach.find_target',
  description: 'Ask the model for the new target of a step that is being repaired.',
  args: z.object({}),
  hidden: true,
  timeoutMs: TIME_LIMIT_MS,
  async plan(_, run, { access, readCards, changeCards, driver, askModel }: Needs): Promise<PlannedCall> {
    const tab = await run.tab();
    const { repair } = await readCards(tab);
    const broken = repair && (await brokenStep(access, tab.url, repair));
    if (!repair || !broken?.template)
      throw new SidelongError('not_found', 'No step is being repaired in this tab.');
    return {
      effect: { access: 'read', tab, summary: 'Read the page' },
      run: async () => {
        const outline = String(dig(await run.call('page.snapshot', {}), 'outline'));
        const was = `Step ${broken.owner} of ${repair.action} was taught on ${JSON.stringify(broken.template)}`;
        const answer = await askModel(SYSTEM, wrapUntrusted(`${was}\n\n${outline}`), run.signal);
        const refs = new Set(
          answer.match(/\b[a-z]{2}\d+\b/g)?.filter((each) => outline.includes(`[${each}]`)),
        );
        const [ref] = refs;
        const found = ref && refs.size === 1 && (await targetAt(await driver(), tab, ref));
        if (!found)
          throw new SidelongError(
            'target_not_found',
            'The model named no one element. Point at it yourself.',
          );
        await changeCards(tab, (cards) => ({ repair: cards.repair && { ...cards.repair, found } }));
        return { content: `The model proposes the ${nameTarget(found)}.`, untrusted: true };
      },
    };
  },
});
