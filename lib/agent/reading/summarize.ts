import { toolContext } from '../budget.ts';
import { recordResult } from '../calls.ts';
import { requestStep } from '../step.ts';
import type { ModelTurn } from '../turn.ts';
import { excerpt } from './excerpt.ts';
import { excerptRequest } from './read-tool.ts';
import { addCall, readWhole, summaryTarget } from './readings.ts';

/**
 * Reads first and then asks with no tools, so that it works on every model. What cannot be read is never
 * put to the model, which could only guess.
 */
export async function summarize(turn: ModelTurn): Promise<void> {
  const target = summaryTarget(turn);
  const call = addCall(turn, target);
  const content = await readWhole(turn, target, call);
  if (!content) return;

  let declined = false;
  const fitToContext = async (): Promise<void> => {
    turn.answer.setPart(...call);
    const start = (): ReturnType<typeof excerpt> => excerpt(content, excerptRequest(toolContext(turn)));
    const reading = start();
    if (reading.source.sentChars === reading.source.totalChars) return recordResult(turn, ...call, reading);
    declined ||= !(await (await import('./section-notes.ts')).noteSections(turn, content, call));
    if (declined) recordResult(turn, ...call, start());
  };
  await fitToContext();
  await requestStep(turn, undefined, fitToContext);
}
