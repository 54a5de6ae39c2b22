import type * as z from 'zod/mini';
import { callMessageSchema } from '../base/call-schema.ts';
import { answerWith } from '../base/calls.ts';
import { toFailure } from '../base/failure.ts';
import { dig } from '../base/json.ts';
import type { Tab } from '../base/tabs.ts';
import { validate } from '../base/validate.ts';
import type { CommandContext } from './command.ts';
import type { Host } from './host.ts';
import { commandSchema, type HostMessage, type SessionEvent, type ViewState } from './protocol.ts';
import { runCommand } from './run-command.ts';
import type { Thread } from './thread.ts';

type Sent = z.infer<typeof commandSchema>;

/** The host's end of one panel, overlay or widget: it sends a snapshot, then numbered events. */
export class View {
  tab: Tab;
  readonly send: (message: HostMessage) => void;
  readonly #host: Host;
  #thread?: Thread;
  #headedFor?: Tab;
  #opening?: Promise<unknown>;
  #seq = 0;

  constructor(host: Host, tab: Tab, send: (message: HostMessage) => void) {
    this.#host = host;
    this.tab = tab;
    this.send = send;
  }

  /** Like `show`, but does nothing if the view is already at that tab, or on its way there. */
  async moveTo(tab: Tab): Promise<void> {
    if (JSON.stringify(tab) !== JSON.stringify(this.#headedFor)) await this.show(tab);
  }

  /** Moves the view to a tab, and so to that site's shelf. Without a tab, only refreshes it. */
  show(tab?: Tab): Promise<void> {
    this.#headedFor = tab ?? this.#headedFor;
    return this.#host
      .inTurn(async () => {
        this.tab = tab ?? this.tab;
        await this.update();
        this.#host.threads.release();
      })
      .catch((error: unknown) => this.send({ type: 'notice', notice: toFailure(error) }));
  }

  /** Call only from within `Host.inTurn`. */
  async update({ snapshot = false } = {}): Promise<void> {
    const host = this.#host;
    const thread = await host.threadFor(this.tab);
    const { shelf } = thread.state.conversation;
    const [{ recent }, draft, hasDraftFiles, settings] = await Promise.all([
      host.threads.shelves.front(shelf),
      host.threads.shelves.draft(shelf),
      host.threads.shelves.hasDraftFiles(shelf),
      host.settings.read(),
    ]);
    if (!host.views.has(this)) return;

    const siteModel = host.site().model;
    const fields: ViewState = {
      features: host.features.map(({ name }) => name),
      tab: this.tab,
      recent: thread.state.private ? [] : recent,
      draft: thread.state.private ? '' : draft,
      hasDraftFiles: hasDraftFiles && !thread.state.private,
      model: siteModel ?? settings.model ?? null,
      modelFixed: Boolean(siteModel),
      theme: settings.theme,
      revisions: host.revisions,
    };
    if (thread === this.#thread && !snapshot) return this.#emit({ type: 'view', fields });

    this.#thread?.listeners.delete(this.#emit);
    this.#thread = thread;
    thread.listeners.add(this.#emit);
    this.send({ type: 'snapshot', seq: ++this.#seq, state: { ...thread.state, ...fields } });
  }

  async receive(data: unknown): Promise<void> {
    const host = this.#host;
    if (dig(data, 'type') === 'resync') return host.inTurn(() => this.update({ snapshot: true }));
    const message = callMessageSchema.safeParse(data).data;
    const answer = message?.type === 'request' && (await this.#answer(message));
    if (answer && host.views.has(this)) this.send(answer);
  }

  close(): void {
    this.#host.views.delete(this);
    this.#thread?.listeners.delete(this.#emit);
    void this.#host.inTurn(() => this.#host.threads.release());
  }

  /** The conversation stays live until the command ends, even if the view closes or moves on. */
  async #run(name: string, { input, shown }: Sent): Promise<unknown> {
    const host = this.#host;
    const context = await host.inTurn(async () => {
      const found = await this.#contextFor(shown);
      found.thread.commands++;
      return found;
    });
    try {
      return await runCommand(name, input, context);
    } finally {
      context.thread.commands--;
      if (!context.thread.listeners.size) await host.inTurn(() => host.threads.release());
    }
  }

  /** A message belongs to the conversation and the tab that it was typed beside, even if the view has been moved on since. */
  async #contextFor(shown: Sent['shown']): Promise<CommandContext> {
    const host = this.#host;
    const thread = this.#thread ?? (await host.threadFor(this.tab));
    if (!shown) return { host, tab: this.tab, thread };
    const { tab, shelf } = shown;
    if (shelf === thread.state.conversation.shelf)
      return { host, tab: tab.id === this.tab.id ? this.tab : tab, thread };
    return { host, tab, thread: await host.threads.current({ shelf, incognito: tab.incognito }) };
  }

  readonly #answer = answerWith((name, params) => {
    const run = (): Promise<unknown> => this.#run(name, validate(commandSchema, params, 'request'));
    // A message that follows New chat belongs in the new chat, however long that command's code takes to load.
    const result = this.#opening?.then(run, run) ?? run();
    if (name === 'history.startNew' || name === 'history.open') this.#opening = result;
    return result;
  });

  readonly #emit = (event: SessionEvent): void => this.send({ type: 'event', seq: ++this.#seq, event });
}
