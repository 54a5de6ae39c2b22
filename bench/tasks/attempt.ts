import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { type Model, picturesOf, type Request, type Side, textOf } from './side.ts';
import { judgeOf, type Task } from './task.ts';

const MAX_REQUESTS = 20;
/** Providers differ. This is about what they charge for a picture of a window. */
const PICTURE_TOKENS = 1000;

export interface Outcome {
  passed: boolean;
  requests: number;
  tokens: number;
  approvals: number;
}

function inputTokens({ messages, tools = [] }: Request): number {
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function));
  const texts = [JSON.stringify(tools), ...messages.map(textOf), ...calls.map((c) => c.name + c.arguments)];
  return countTokens(texts.join('\n')) + messages.flatMap(picturesOf).length * PICTURE_TOKENS;
}

/** One task on a fresh app. `modelAt` is given the app's origin, which differs between runs. */
export async function attempt(task: Task, side: Side, modelAt: (origin: string) => Model): Promise<Outcome> {
  const app = await task.start();
  try {
    await side.open(app.url);
    await sleep(app.drawingMs ?? 0);
    const judge = await judgeOf(task, app);
    const model = modelAt(new URL(app.url).origin);
    let requests = 0;
    let tokens = 0;
    const approvals = await side.work(task.prompt, async (request) => {
      if (requests === MAX_REQUESTS) return { text: 'Out of requests.' };
      requests++;
      tokens += inputTokens(request);
      return model(request);
    });
    return { passed: await judge(), requests, tokens, approvals };
  } finally {
    await app.close();
  }
}
