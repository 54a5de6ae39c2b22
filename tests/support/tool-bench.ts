import { expect } from 'vitest';
import type { Tab } from '../../lib/base/tabs.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { anyObject, parseArguments } from '../../lib/tools/arguments.ts';
import { runOf } from '../../lib/tools/run.ts';
import type { Tool } from '../../lib/tools/tool.ts';
import { TurnRecord } from '../../lib/tools/turn-record.ts';
import { startHost } from './test-host.ts';

export const A = 'https://a.example';
export const B = 'https://b.example';

/** A call of a test tool. Its arguments say what it declares (`effect`), gives (`output`) and calls (`steps`). */
export const call = (name: string, args: object = {}) => ({ name, arguments: args });

/** A real host, loop and executor with a panel on tab 1. The tabs and the tools are stand-ins. */
export async function startBench({ tools = [], ...given } = {}) {
  const tab = (id: number, origin: string): Tab => ({
    id,
    windowId: 1,
    url: `${origin}/`,
    title: origin,
    incognito: false,
  });
  const tabs = new Map([tab(1, A), tab(2, B), tab(3, A)].map((each) => [each.id, each]));
  const browser = { front: 1, tabs, move: (id: number, origin: string) => tabs.set(id, tab(id, origin)) };
  const ran: string[] = [];

  const testTool = (name: string, access: string, traits: Partial<Tool> = {}): Tool => ({
    name,
    description: name,
    args: anyObject,
    ...traits,
    plan: async ({ effect, output, steps = [], tabId }, run) => {
      const target = tabId ? tabs.get(tabId) : await run.tab();
      return {
        effect: { access, tab: target, summary: name, followsLink: name === 'page.fetch', ...effect },
        run: async () => {
          ran.push(target.id === 1 ? name : `${name}@${target.id}`);
          const values = [];
          for (const step of steps)
            values.push(await run.call(step.name, step.arguments).catch(({ code }) => code));
          return { details: { values }, ...output };
        },
      };
    },
  });
  const all = [
    testTool('look', 'read'),
    testTool('shoot', 'observe'),
    testTool('click', 'interact'),
    testTool('type', 'interact'),
    testTool('publish', 'act'),
    testTool('page.fetch', 'act'),
    testTool('primitive', 'read', { justify: 'always' }),
    ...tools,
  ];

  const started = await startHost({
    ...given,
    tools: all,
    pages: { front: async () => tabs.get(browser.front), list: async () => [...tabs.values()] },
  });
  const view = await started.openView(tabs.get(1));
  const question = () => view.state().run?.question;
  const answer = () => view.state().conversation.messages.at(-1);
  const results = () => answer().parts.flatMap((part) => (part.type === 'tool' ? (part.result ?? []) : []));

  /** Has the model make the calls, one a step, and then finish. */
  async function begin(calls, prompt = {}) {
    started.model.reset();
    started.model.reply(
      ...calls.map((each) => (typeof each === 'function' ? each : { toolCalls: [each].flat() })),
    );
    await view.request('chat.send', { text: 'Go', ...prompt });
  }

  async function nextQuestion() {
    await expect.poll(() => Boolean(question()) || !view.state().run).toBe(true);
    return question();
  }

  const reply = (choice: string, reason?: string) =>
    view.request('chat.reply', { id: question().id, reply: { choice, reason } });

  /** Answers the run's questions with `choices`, and any further ones with no. Gives the questions. */
  async function finish(...choices: string[]) {
    const asked = [];
    while (await nextQuestion()) {
      asked.push(question());
      await reply(choices.shift() ?? 'no');
    }
    await view.idle();
    return asked;
  }

  async function turn(calls, ...choices: string[]) {
    ran.length = 0;
    await begin(calls);
    return finish(...choices);
  }

  const allowTab = () => view.request('permissions.allowTab', { url: tabs.get(1).url });
  return {
    ...started,
    view,
    browser,
    ran,
    answer,
    results,
    begin,
    nextQuestion,
    reply,
    finish,
    turn,
    allowTab,
  };
}

/** Plans a tool's call outside any conversation. `fields` replace those of its caller. */
export async function planAlone(tool, args, fields = {}) {
  const tab = fields.tab ?? { id: 1, url: `${A}/` };
  const host = {
    sessionStore: createMemoryStore(),
    tabs: { front: async () => tab, get: async () => tab },
    mayRead: async () => true,
    ...fields.host,
  };
  const caller = {
    id: 'chat',
    tab,
    budgetTokens: 100_000,
    signal: new AbortController().signal,
    record: new TurnRecord(),
    messages: () => [],
    ...fields,
    host,
  };
  return tool.plan(parseArguments(tool, args), runOf(caller));
}
