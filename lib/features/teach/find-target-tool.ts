import { SidelongError } from '../../base/failure.ts';
import { dig } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import { wrapUntrusted } from '../../base/untrusted.ts';
import type { Host } from '../../host/host.ts';
import { nameTarget, type Target } from '../../page/locate/target.ts';
import { targetTab } from '../../tools/target-tab.ts';
import type { PlannedCall, Tool } from '../../tools/tool.ts';
import { brokenStep } from './repair.ts';
import { changeDesk, readDesk } from './replay/cards.ts';

const TIME_LIMIT_MS = 3 * 60_000;

const SYSTEM =
  'A recorded step no longer finds its element. Given what the element was and an outline of the page now, answer with only the ref of the element that does the same job, such as kq12, or with NONE if there is no such element. It must be in the same row, unless the row is given as {% input… %}: then any row will do.';

async function ask(host: Host, text: string, signal: AbortSignal): Promise<string> {
  const chosen = await host.chosenModel();
  if (!chosen) throw new SidelongError('no_model', 'Connect a model, or point at the element yourself.');
  const model = await host.platform.openModel(chosen.choice, chosen.access);
  let answer = '';
  for await (const event of model.stream(
    { system: SYSTEM, messages: [{ role: 'user', text }], tools: [] },
    signal,
  )) {
    if (event.type === 'text') answer += event.text;
  }
  return answer;
}

async function targetAt(host: Host, tab: Tab, ref: string): Promise<Target | undefined> {
  const page = await (await host.platform.hands?.())?.primitives(tab, []);
  const reply = await page?.inspect({ name: 'dom.focus', args: { locator: { ref } }, sighted: true });
  return reply && 'done' in reply ? reply.done.sighting?.target : undefined;
}

/** The model only proposes. Nothing is clicked, and the map changes when the user accepts the diff. */
export const findTargetTool: Tool = {
  name: 'teach.find_target',
  description: 'Ask the model for the new target of a step that is being repaired.',
  parameters: { type: 'object' },
  timeoutMs: TIME_LIMIT_MS,
  async plan(_, context): Promise<PlannedCall> {
    const { host } = context;
    const tab = await targetTab(context);
    const { repair } = await readDesk(host, tab);
    const broken = repair && (await brokenStep(host, tab.url, repair));
    if (!repair || !broken?.template)
      throw new SidelongError('not_found', 'No step is being repaired in this tab.');
    return {
      effect: { access: 'read', tab, summary: 'Read the page' },
      run: async (signal, callStep) => {
        const outline = String(dig(await callStep('page.snapshot', {}), 'outline'));
        const was = `Step ${broken.owner} of ${repair.action} was taught on ${JSON.stringify(broken.template)}`;
        const answer = await ask(host, wrapUntrusted(`${was}\n\n${outline}`), signal);
        const refs = new Set(
          answer.match(/\b[a-z]{2}\d+\b/g)?.filter((each) => outline.includes(`[${each}]`)),
        );
        const [ref] = refs;
        const found = ref && refs.size === 1 && (await targetAt(host, tab, ref));
        if (!found)
          throw new SidelongError(
            'target_not_found',
            'The model named no one element. Point at it yourself.',
          );
        await changeDesk(host, tab, (desk) => ({ repair: desk.repair && { ...desk.repair, found } }));
        return { text: `The model proposes the ${nameTarget(found)}.`, untrusted: true };
      },
    };
  },
};
