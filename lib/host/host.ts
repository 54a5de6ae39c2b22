import { type Serial, serial } from '../base/async.ts';
import { type Failure, SidelongError, toFailure } from '../base/failure.ts';
import { domainOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import type { Prompt } from '../chat/transcript.ts';
import type { ModelAccess } from '../models/model.ts';
import { shelfOf } from '../store/history/shelf.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import { createSettingsStore, type SettingsStore } from '../store/settings-store.ts';
import type { Services } from '../tools/services.ts';
import type { Feature, Features } from './feature.ts';
import { chatPlaceOf, type OpenChat } from './places.ts';
import type { HostMessage } from './protocol.ts';
import type { HostSetup } from './setup.ts';
import type { Thread } from './thread.ts';
import { markInterrupted, Threads } from './threads.ts';
import { View } from './view.ts';
import { Visits } from './visits.ts';

/** A run that takes typed messages while it lasts, as a voice call does. */
export interface LiveRun {
  thread: Thread;
  tab: Tab;
  /** Aborts on Stop, a moment before the call has ended. */
  signal: AbortSignal;
  say(prompt: Prompt, from: Tab): Promise<void>;
  /** Makes it about another tab. */
  aimAt(tab: Tab): Promise<void>;
}

/** The only writer of conversations. It owns every run, so views may come and go. */
export class Host implements Services {
  readonly store: HostSetup['store'];
  readonly sessionStore: HostSetup['sessionStore'];
  readonly log: HostSetup['log'];
  readonly tabs: HostSetup['tabs'];
  readonly site: HostSetup['site'];
  readonly openModel: HostSetup['openModel'];
  readonly stayAwake: HostSetup['stayAwake'];
  readonly settings: SettingsStore;
  readonly threads: Threads;
  readonly visits: Visits;
  readonly views = new Set<View>();
  /** Moves between shelves and conversations take turns, so that a slow one cannot overtake a later one. */
  readonly inTurn: Serial = serial();
  revisions: Record<string, number> = {};
  live?: LiveRun;
  readonly #features: Feature[] = [];
  #unseenNotices: Failure[] = [];

  constructor(setup: HostSetup) {
    this.store = setup.store;
    this.sessionStore = setup.sessionStore;
    this.log = setup.log;
    this.tabs = setup.tabs;
    this.site = setup.site;
    this.openModel = setup.openModel;
    this.stayAwake = setup.stayAwake;
    const notify = (notice: Failure): void => this.notify(notice);
    this.settings = createSettingsStore(this.store, notify, () =>
      Object.assign({}, ...this.#features.map(({ settings }) => settings)),
    );
    this.threads = new Threads(this, notify, async (id) => (await import('./forget.ts')).forget(this, [id]));
    this.visits = new Visits(this.threads, this.sessionStore);
    this.inTurn(() => this.threads.revive()).catch((error: unknown) => notify(toFailure(error)));
    for (const create of setup.features) this.#features.push(create(this));
  }

  get features(): Feature[] {
    return this.#features.filter(({ enabled }) => enabled?.() ?? true);
  }

  /** A feature that another depends on. */
  feature<Name extends keyof Features>(name: Name): Features[Name] {
    const found = this.features.find((each) => each.name === name);
    if (!found)
      throw new SidelongError('capability_unavailable', `The feature "${name}" is not set up here.`);
    return found as Features[Name];
  }

  /** The one check of the switch "Never read this site". */
  async mayRead(url: string): Promise<boolean> {
    const { neverRead } = await this.settings.read();
    const domain = neverRead.length > 0 && (await domainOf(url));
    return !domain || !(await Promise.all(neverRead.map(domainOf))).includes(domain);
  }

  connect(tab: Tab, send: (message: HostMessage) => void): View {
    const view = new View(this, tab, send);
    this.views.add(view);
    void view.show(tab);
    for (const notice of this.#unseenNotices.splice(0)) this.notify(notice);
    return view;
  }

  /** Tells every view, or the next one to open. */
  notify(notice: Failure): void {
    if (!this.views.size) {
      this.#unseenNotices = [...this.#unseenNotices.filter(({ code }) => code !== notice.code), notice];
    }
    for (const view of this.views) view.send({ type: 'notice', notice });
  }

  /** Brings every view up to date, and has it repeat its queries on that topic. */
  async changed(topic: string): Promise<void> {
    // From the clock, so that a restarted host does not repeat a number that a view already has.
    const revision = Math.max((this.revisions[topic] ?? 0) + 1, Date.now());
    this.revisions = { ...this.revisions, [topic]: revision };
    await Promise.all([...this.views].map((view) => view.show()));
  }

  /** A live run is shown beside every tab, so that Stop is always in reach. It never crosses into or out of incognito. */
  liveBeside(tab: Tab): LiveRun | undefined {
    const { live } = this;
    return live?.tab.incognito === tab.incognito && !live.signal.aborted ? live : undefined;
  }

  /** The conversation to show beside a tab. Call only from within `inTurn`. */
  async threadFor(tab: Tab): Promise<Thread> {
    return (
      this.liveBeside(tab)?.thread ??
      (await this.visits.visitor(tab)) ??
      this.threads.current(chatPlaceOf(tab))
    );
  }

  /** Keeps a running conversation beside a tab that it acts in, so that its questions and Stop stay in sight. */
  async bring(thread: Thread, tabId: number): Promise<void> {
    if (!this.visits.follows(thread, tabId)) await this.#move(() => this.visits.begin(thread, tabId));
  }

  /** Keeps a conversation beside a tab that shows one of its sources. No view moves while `show` opens that tab. */
  cite(thread: Thread, show: () => Tab | Promise<Tab>): Promise<Tab> {
    return this.#move(async () => {
      const tab = await show();
      await this.visits.cite(thread, tab);
      return tab;
    });
  }

  /** Ends the visit of any conversation to a tab that has closed. */
  leave(tabId: number): Promise<void> {
    return this.inTurn(() => this.visits.end(tabId));
  }

  /** Opens a stored conversation, or a new one, in every view of the tab's site, or of the shelf given. */
  open(tab: Tab, chat: OpenChat, shelf = shelfOf(tab.url)): Promise<Thread> {
    return this.#move(async () => {
      // Another widget may have added to it.
      if (chat.id && this.store.shared) await this.threads.unload(chat.id);
      const thread = await this.threads.open({ ...chatPlaceOf(tab), shelf }, chat);
      this.liveBeside(tab)?.thread.stop();
      if (shelf === shelfOf(tab.url)) await this.visits.end(tab.id);
      return thread;
    });
  }

  /** Opens a new conversation that begins with the first `count` messages of `source`, and is as private. */
  async fork(tab: Tab, source: Thread, count: number): Promise<Thread> {
    const { shelf, title, messages } = source.state.conversation;
    const thread = await this.#move(async () => {
      const fork = await this.threads.open(
        { ...chatPlaceOf(tab), shelf },
        { private: Boolean(source.state.private) },
      );
      this.liveBeside(tab)?.thread.stop();
      // The source may be visiting this tab, and then so is the fork.
      await this.visits.begin(fork, tab.id, shelfOf(tab.url));
      return fork;
    });
    if (count) {
      await thread.commit(
        { type: 'info', info: { title } },
        { type: 'messages', from: 0, messages: messages.slice(0, count).map(markInterrupted) },
      );
    }
    await this.changed('history');
    return thread;
  }

  /** The site's model if it set one, else the user's. */
  async chosenModel(): Promise<{ choice: ModelChoice; access: ModelAccess } | undefined> {
    const site = this.site();
    if (site.model) return { choice: site.model, access: site.access ?? {} };
    const { model } = await this.settings.read();
    return (
      model && {
        choice: model,
        access: { key: await this.settings.key(model.provider), catalog: site.access?.catalog },
      }
    );
  }

  /** Changes what is open, and takes every view along. */
  #move<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      try {
        return await work();
      } finally {
        for (const view of this.views) await view.update();
        this.threads.release();
      }
    });
  }
}
