import { actionPrompt } from '../../components/features/site-maps/action-prompt.ts';
import { siteStrings } from '../../components/features/site-maps/strings.ts';
import { attempt } from '../../lib/base/failure.ts';
import type { JsonObject } from '../../lib/base/json.ts';
import { unwrapUntrusted } from '../../lib/base/untrusted.ts';
import { WORKSPACE_TOPIC } from '../../lib/features/site-maps/tools/site-access.ts';
import type { Session } from '../../lib/host/store.ts';
import type { WidgetTool } from '../options/options.ts';
import { publishedActions } from './publishers.ts';

interface Registry {
  registerTool(tool: WidgetTool, options: { signal: AbortSignal }): Promise<void>;
}

const isRegistry = (context: object | undefined): context is Registry =>
  context !== undefined && 'registerTool' in context;

function runEnded({ store }: Session): Promise<void> {
  return new Promise((resolve) => {
    const check = (): void => {
      if (store.getState().state?.run) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = store.subscribe(check);
    check();
  });
}

/** A failure is a result, since WebMCP drops the message of an error. */
const refusal = (message: string): string => JSON.stringify({ ok: false, error: message });

async function run(session: Session, name: string, input: JsonObject, signal?: AbortSignal): Promise<string> {
  if (signal?.aborted) return refusal('The call was cancelled, so nothing ran.');
  const stop = (): void => void session.command('chat.stop');
  const sent = await attempt(() => session.request('chat.send', actionPrompt(name, input, siteStrings)));
  if (!sent.ok) return refusal(sent.failure.message);
  const answerId = session.store.getState().state?.conversation.messages.at(-1)?.id;
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  await runEnded(session);
  signal?.removeEventListener('abort', stop);
  const answer = session.store.getState().state?.conversation.messages.find(({ id }) => id === answerId);
  const result =
    answer?.role === 'assistant' ? answer.parts.find((part) => part.type === 'tool')?.result : undefined;
  if (!result) return refusal('The action was stopped, and may be half done.');
  const text = unwrapUntrusted(result.text);
  return result.errorCode ? refusal(text) : (JSON.stringify(result.details) ?? text);
}

/**
 * Offers the map's actions to any agent as WebMCP tools, until `lifetime` aborts. A call opens the chat and runs
 * there, so the visitor sees it, approves it and can stop it.
 */
export function publishActions(session: Session, open: () => Promise<void>, lifetime: AbortSignal): void {
  const registry: object | undefined = document.modelContext;
  if (!isRegistry(registry) || lifetime.aborted) return;
  let current = new AbortController();
  // The state shows a run only a moment later, when a second call would already be queued behind the first.
  let calling = false;

  async function call(name: string, input: JsonObject, signal?: AbortSignal): Promise<string> {
    await open();
    if (calling || session.store.getState().state?.run)
      return refusal('The assistant is busy. Try again when it has finished.');
    calling = true;
    return run(session, name, input, signal).finally(() => {
      calling = false;
    });
  }

  const publish = async (): Promise<void> => {
    current.abort();
    current = new AbortController();
    const signal = AbortSignal.any([lifetime, current.signal]);
    const hasMap = session.store.getState().state?.features.includes('site-maps');
    const actions = hasMap ? await session.request('site-maps.actions', location.href) : [];
    for (const { name, description, input_schema: inputSchema } of actions) {
      if (signal.aborted) return;
      const execute: WidgetTool['execute'] = (args, options) => call(name, { ...args }, options?.signal);
      const known = publishedActions.has(name);
      publishedActions.add(name);
      const outcome = await attempt(() =>
        registry.registerTool({ name, description: description || name, inputSchema, execute }, { signal }),
      );
      if (outcome.ok) signal.addEventListener('abort', () => publishedActions.delete(name));
      else {
        if (!known) publishedActions.delete(name);
        console.warn(`Sidelong could not publish ${name}: ${outcome.failure.message}`);
      }
    }
  };

  let published: string | undefined;
  const follow = (): void => {
    const { state } = session.store.getState();
    const version = state && `${state.tab.url} ${state.revisions[WORKSPACE_TOPIC]}`;
    // A call's own navigation must not withdraw the tool that is running.
    if (version === published || state?.run) return;
    published = version;
    publish().catch((error: unknown) => console.warn('Sidelong could not publish its actions.', error));
  };
  lifetime.addEventListener('abort', session.store.subscribe(follow));
  follow();
}
