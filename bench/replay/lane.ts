import type { Page } from 'playwright-core';
import type { ToolResult } from '../../lib/chat/transcript.ts';
import type { HostMessage, SessionState } from '../../lib/host/protocol.ts';
import { createSession, type Session } from '../../lib/host/store.ts';
import { type Extension, until } from '../../tests/support/extension.ts';

export interface Lane {
  page: Page;
  session: Session;
  arrived(): Promise<unknown>;
  /** Runs an action as its form does. */
  run(action: string, input: object): Promise<ToolResult>;
}

/** A window of its own, and the session that its side panel would have. Every approval is answered with yes. */
export async function openLane(extension: Extension, relay: Page, index: number): Promise<Lane> {
  const url = `about:blank#${index}`;
  const { id: windowId } = await extension.worker.evaluate(
    (address) => chrome.windows.create({ url: address, width: 1100, height: 800 }),
    url,
  );
  const page = await until('the window', () => extension.context.pages().find((each) => each.url() === url));
  const name = `lane${index}`;
  let receive: (message: HostMessage) => void;
  await relay.exposeFunction(name, (message: HostMessage) => receive(message));
  const session = createSession((onMessage) => {
    receive = onMessage;
    const port = relay.evaluateHandle(
      ([place, listener]) => {
        const opened = chrome.runtime.connect({ name: place });
        opened.onMessage.addListener((message) => globalThis[listener](message));
        return opened;
      },
      [JSON.stringify({ windowId }), name],
    );
    return {
      // A benchmark may end the browser or the worker under it.
      send: (message) =>
        port.then((it) => it.evaluate((opened, data) => opened.postMessage(data), message)).catch(() => {}),
      close: () => {},
    };
  });
  const state = (): SessionState => session.store.getState().state;
  session.store.subscribe(() => {
    const question = state()?.run?.question;
    if (question) void session.command('chat.reply', { id: question.id, reply: { choice: 'yes' } });
  });
  await until('the session', state);

  return {
    page,
    session,
    arrived: () => until('the tab', () => state().tab.url === page.url()),
    async run(action: string, input: object): Promise<ToolResult> {
      await session.request('history.startNew');
      await session.request('chat.send', {
        text: action,
        call: { name: 'actions.site', arguments: { mode: 'call', action, arguments: input } },
      });
      while (state().run) await page.waitForTimeout(50);
      return state().conversation.messages.at(-1).parts[0]?.result;
    },
  };
}
