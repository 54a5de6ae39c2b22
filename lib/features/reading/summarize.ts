import { callerFor } from '../../agent/budget.ts';
import { requestStep } from '../../agent/step.ts';
import { excerpt } from './passages/excerpt.ts';
import type { Reading } from './passages/present.ts';
import { excerptRequest } from './read-tool.ts';
import { type ModelReadingTurn, readWhole, summaryTarget } from './readings.ts';

const LENGTHS = {
  short: 'Keep the summary to two or three sentences.',
  long: 'Make the summary detailed: go through each section, with its facts and figures.',
};

/**
 * Reads first and then asks with no tools, so that it works on every model. What cannot be read is never
 * put to the model, which could only guess.
 */
export async function summarize(turn: ModelReadingTurn): Promise<void> {
  const { summaryLength } = await turn.host.settings.read();
  if (summaryLength) turn.hooks = [...turn.hooks, { instructions: LENGTHS[summaryLength] }];
  const reading = await readWhole(turn, summaryTarget(turn));
  if (!reading) return;

  let declined = false;
  const start = (): Reading => excerpt(reading.content, excerptRequest(callerFor(turn)));
  const fitToContext = async (): Promise<void> => {
    reading.record();
    const fitted = start();
    if (fitted.source.sentChars === fitted.source.totalChars) return reading.record(fitted);
    declined ||= !(await (await import('./section-notes.ts')).noteSections(turn, reading));
    // Made anew, since the context may have turned out smaller in the meantime.
    if (declined) reading.record(start());
  };
  await fitToContext();
  await requestStep(turn, undefined, fitToContext);
}
