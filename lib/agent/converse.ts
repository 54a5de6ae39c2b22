import { SidelongError } from '../common/failure.ts';
import { ModelError } from '../models/model.ts';
import { listTools } from '../tools/toolbox.ts';
import { toolContext } from './budget.ts';
import { answerCalls, prefetch } from './calls.ts';
import { readActiveTab } from './reading/read-tool.ts';
import { requestStep } from './step.ts';
import type { ModelTurn } from './turn.ts';

const MAX_STEPS = 30;

/** The tool loop: ask the model, run what it calls for, and ask again until it has no more calls. */
export async function converse(turn: ModelTurn): Promise<void> {
  if (turn.model.info.tools === false) return answerWithoutTools(turn);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const tools = await listTools(toolContext(turn));
    try {
      await requestStep(turn, tools);
    } catch (error) {
      if (error instanceof ModelError && error.code === 'model_no_tools') return answerWithoutTools(turn);
      throw error;
    }
    if (!(await answerCalls(turn, tools))) return;
  }
  throw new SidelongError('step_limit', `The model took ${MAX_STEPS} steps without finishing.`);
}

async function answerWithoutTools(turn: ModelTurn): Promise<void> {
  await prefetch(turn, readActiveTab, { query: turn.prompt.text });
  await requestStep(turn);
}
