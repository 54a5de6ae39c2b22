import type { Frame, Page } from 'playwright-core';
import type { ModelServer } from '../servers/model-server.ts';
import { chatIn } from './chat.ts';

/** What a direct call of a primitive must carry. */
export const report = (tool: string) => ({
  policy_exception_report: {
    kind: 'generic',
    intended_tool: tool,
    actions_json_path: 'none',
    reason: 'No map.',
  },
});

type Call = [name: string, args?: object];
/** A call, or a function that makes one from the results so far. */
type Step = Call | ((results: string[]) => Call | Promise<Call>);

/** A primitive's call, with the report that a direct one needs. */
export const primitive = (name: string, args = {}): Call => [name, { ...args, ...report(name) }];

/** The ref on the line of a snapshot that holds `label`. */
export function refIn(outline: string, label: string): string {
  const line = outline.split('\n').find((each) => each.includes(label) && /^\s*\[/.test(each));
  if (!line) throw new Error(`No control has ${label} in:\n${outline}`);
  return /\[(.+?)\]/.exec(line)[1];
}

/** One turn in which the model makes these calls in order, and the user allows all that is asked. */
export async function runTurn(view: Page | Frame, model: ModelServer, ...steps: Step[]) {
  const chat = chatIn(view);
  const results: string[] = [];
  const approvals: string[] = [];
  let finished = false;
  const note = (body) => results.push(body.messages.findLast(({ role }) => role === 'tool').content);
  model.reply(
    ...steps.map((step, index) => async (body) => {
      if (index) note(body);
      const [name, args] = typeof step === 'function' ? await step(results) : step;
      return { toolCalls: [{ name: name.replaceAll('.', '_'), arguments: args }] };
    }),
    (body) => {
      note(body);
      finished = true;
      return 'Done.';
    },
  );
  await chat.ask('Go ahead');
  const allow = chat.button('Allow once');
  for (const deadline = Date.now() + 30_000; !finished; await new Promise((done) => setTimeout(done, 50))) {
    if (Date.now() > deadline)
      throw new Error(`The turn did not end:\n${await chat.text()}\n${results.join('\n')}`);
    if (!(await allow.isVisible())) continue;
    const card = await allow.elementHandle();
    approvals.push(await card.evaluate((button) => button.parentElement.parentElement.textContent));
    await card.click();
    await card.waitForElementState('hidden');
  }
  await chat.idle();
  return { results, approvals };
}
