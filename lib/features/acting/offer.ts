import * as z from 'zod/mini';
import { glance } from '../../agent/glance.ts';
import { kindOfMessage } from '../../agent/message-kind.ts';
import type { ModelTurn } from '../../agent/turn.ts';
import { SidelongError } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import { listed, parseArguments } from '../../tools/arguments.ts';
import { askedFor } from '../../tools/load-tool.ts';
import type { Run, Tool } from '../../tools/tool.ts';
import { SCREENSHOT } from './tools/screenshot-info.ts';

// The tools of every request, in the fewest words that will do. The list is the same throughout a conversation,
// so that providers can cache it, and the tools' own code loads only when one is called.

interface Offer extends Pick<Tool, 'name' | 'description' | 'timeoutMs' | 'instructions'> {
  properties?: JsonObject;
  /** It only looks, and needs no report. */
  looks?: true;
  needsBrowser?: true;
}

const instructions = `To act, look at the outline, then make all foreseeable calls at once: they run in order until one fails. A ref may also be "x,y", or the exact name of a control yet to appear. Check each result: it shows what changed. Old outlines are dropped, so take notes. Report only what you saw. Leave logins and captchas to the user. policy_exception_report: in 3 words, why no stored action fits.`;

const text = { type: 'string' };
const number = { type: 'number' };
const ref = text;

export const OFFERS: Offer[] = [
  {
    name: 'page.snapshot',
    description: 'List the controls.',
    properties: { ref, query: text },
    looks: true,
  },
  { ...SCREENSHOT, properties: { marks: { type: 'boolean' } }, looks: true, needsBrowser: true },
  {
    name: 'pointer.click',
    description: 'Click. count 0 hovers.',
    instructions,
    properties: { ref, count: number, button: text },
  },
  {
    name: 'form.fill',
    description: 'Set any fields. Dates in ISO, files by name.',
    properties: { fields: { type: 'array', items: { type: 'object', properties: { ref, value: text } } } },
  },
  { name: 'text.insert', description: 'Append text.', properties: { ref, text } },
  { name: 'keyboard.press', description: 'Like Control+s.', properties: { ref, key: text } },
  { name: 'pointer.drag', description: 'Drag between refs.', properties: { from: ref, to: ref } },
  { name: 'viewport.scroll', description: 'Scroll.', properties: { ref, delta_y: number } },
  { name: 'browser.navigate', description: 'Go to a URL.', properties: { url: text }, needsBrowser: true },
  {
    name: 'task.plan',
    description: 'For tasks of over 6 steps.',
    properties: { steps: { type: 'array', items: text }, done: number },
    needsBrowser: true,
  },
];

/** With less room than this, a model gets the tools that act only once it has looked at the controls. */
export const ROOMY_CONTEXT_TOKENS = 10_000;

function standIn(load: () => Promise<Tool[]>, { properties = {}, looks, ...info }: Offer): Tool {
  const { name } = info;
  return {
    ...info,
    args: listed(z.looseObject({}), properties),
    justify: looks || name === 'task.plan' ? undefined : 'always',
    plan: async (given, run) => {
      const tool = (await load()).find((each) => each.name === name);
      if (tool) return tool.plan(parseArguments(tool, given), run);
      throw new SidelongError('capability_unavailable', `${name} is not available here.`);
    },
  };
}

export function offerTools(run: Run, load: () => Promise<Tool[]>, hasBrowser: boolean): Tool[] {
  const acts = run.contextTokens >= ROOMY_CONTEXT_TOKENS || askedFor(run.messages()).has('page_snapshot');
  const offered = OFFERS.filter(
    ({ looks, needsBrowser }) => (looks || acts) && (hasBrowser || !needsBrowser),
  );
  return offered.map((offer) => standIn(load, offer));
}

/** A task's first request holds the outline, so that the model can act at once. */
export async function outlineForTask(turn: ModelTurn, tools: Map<string, Tool>): Promise<void> {
  const snapshot = tools.get('page_snapshot');
  if (snapshot && tools.has('pointer_click') && /task|unclear/.test(kindOfMessage(turn.prompt.text)))
    await glance(turn, snapshot, {});
}
