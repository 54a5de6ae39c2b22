import { untilAborted } from '../base/async.ts';
import { SidelongError } from '../base/failure.ts';
import { httpUrl } from '../base/url.ts';
import type { ToolPart } from '../chat/transcript.ts';
import { ModelError } from '../models/model.ts';
import type { Tool } from '../tools/tool.ts';
import { listTools } from '../tools/toolbox.ts';
import { callerFor } from './budget.ts';
import { answerCalls, wasDenied } from './calls.ts';
import { goesInCircles } from './repeats.ts';
import { requestStep } from './step.ts';
import type { ModelTurn } from './turn.ts';

const MAX_STEPS = 30;

/** The tool loop: ask the model, run what it calls for, and ask again until it has no more calls. */
export async function converse(turn: ModelTurn): Promise<void> {
  if (turn.model.info.tools === false || (turn.hasRead && turn.prompt.intent))
    return answerWithoutTools(turn);
  const steps: ToolPart[][] = [];
  while (steps.length < MAX_STEPS) {
    const tools = await untilAborted(listTools(callerFor(turn)), turn.signal);
    if (!steps.length) await open(turn, tools);

    const from = turn.answer.read().parts.length;
    try {
      await requestStep(turn, tools);
    } catch (error) {
      if (error instanceof ModelError && error.code === 'model_no_tools') return answerWithoutTools(turn);
      throw error;
    }
    const calls = await answerCalls(turn, tools, from);
    const unloaded = calls.find(({ result }) => result?.errorCode === 'not_loaded')?.result;
    // The model can do nothing about that, and the user can retry.
    if (unloaded) throw new SidelongError('not_loaded', unloaded.text);
    // A message typed in place of an approval is answered at once.
    if (!calls.length || (wasDenied(calls) && turn.hasQueue())) return;
    steps.push(calls);
    if (goesInCircles(steps)) {
      throw new SidelongError('step_limit', 'The model keeps making the same calls, with the same results.');
    }
  }
  throw new SidelongError('step_limit', `The model took ${MAX_STEPS} steps without finishing.`);
}

/** A retry that goes on after a call has its opening already. */
async function open(turn: ModelTurn, tools: Map<string, Tool>): Promise<void> {
  const { answer, prompt, host } = turn;
  turn.hooks = [...turn.hooks, ...Array.from(tools.values(), ({ instructions }) => ({ instructions }))];
  if (httpUrl(prompt.page.url) && (await host.mayRead(prompt.page.url))) answer.amend({ knowsPage: true });
  if (turn.hasRead || answer.read().parts.some((part) => part.type === 'tool' && !part.prefetched)) return;
  for (const hooks of turn.hooks) await hooks.opening?.(turn, tools);
}

async function answerWithoutTools(turn: ModelTurn): Promise<void> {
  if (!turn.hasRead) for (const hooks of turn.hooks) await hooks.prefetch?.(turn);
  await requestStep(turn);
}
