import * as z from 'zod/mini';
import { attempt, type Failure, SidelongError } from '../../base/failure.ts';
import { originOf } from '../../base/site.ts';
import type { Tab } from '../../base/tabs.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { ownLanguage } from '../preferences/index.ts';
import { TRANSLATE_TOPIC } from './topic.ts';
import { byModel, type Translator, translateUnits } from './translators.ts';

const MAX_FAILURES_RUNNING = 2;

/** Kept for a tab that was translated. The page itself knows how far that is. */
interface Note {
  origin: string;
  from: string;
  /** The model that the user had chosen then. Later content goes to no other. */
  model?: string;
  by?: 'device' | 'model';
  failure?: Failure;
}

const underWay = new Map<number, AbortController>();
const keyOf = ({ id }: Tab): string => `translate:${id}`;
const noteOf = async (host: Host, tab: Tab): Promise<Note | undefined> =>
  (await host.sessionStore.get([keyOf(tab)]))[0] as Note | undefined;
const modelOf = async (host: Host): Promise<string | undefined> =>
  JSON.stringify((await host.chosenModel())?.choice);

async function setNote(host: Host, tab: Tab, note?: Note): Promise<void> {
  await host.sessionStore.update([], () => ({ [keyOf(tab)]: note }));
  await host.changed(TRANSLATE_TOPIC);
}

function translatorFor(host: Host, note: Note, language: string, signal: AbortSignal): Translator {
  return async (texts) => {
    const local = await host.feature('translate').browser.onDevice(texts, note.from, language);
    note.by = local ? 'device' : 'model';
    if (local) return local;
    if (note.model !== (await modelOf(host)))
      throw new SidelongError('denied', 'You have chosen another model since. Retry to use it.');
    return byModel(host, language, signal)(texts);
  };
}

async function work(host: Host, tab: Tab, signal: AbortSignal): Promise<void> {
  const page = host.feature('translate').browser.page(tab);
  const note = await noteOf(host, tab);
  let failures = 0;
  for (let batch = note && (await page.take()); note && batch; batch = await page.take()) {
    const { language, units } = batch;
    const made = await attempt(async () => {
      await assertReadable(host, tab.url);
      return translateUnits(units, translatorFor(host, note, language, signal));
    });
    if (signal.aborted) return;
    failures = made.ok ? 0 : failures + 1;
    if (!made.ok) note.failure = made.failure;
    const results = made.ok ? made.value : [];
    await page.give(
      language,
      units.map((pieces, at) => [pieces, results[at] ?? null]),
      failures === MAX_FAILURES_RUNNING,
    );
    if (signal.aborted) return;
    await setNote(host, tab, note);
  }
}

/** Works until nothing waits. A page that goes away meanwhile needs nothing more. */
export const goOn = command(z.void(), async (_, { host, tab }) => {
  if (underWay.has(tab.id)) return;
  const stop = new AbortController();
  underWay.set(tab.id, stop);
  await attempt(() => work(host, tab, stop.signal));
  if (underWay.get(tab.id) === stop) underWay.delete(tab.id);
});

function halt({ id }: Tab): void {
  underWay.get(id)?.abort();
  underWay.delete(id);
}

/** The page's language as its text shows it, since many pages declare the wrong one, and the user's. */
export const languages = command(z.void(), async (_, { host, tab }) => {
  await assertReadable(host, tab.url);
  const { browser } = host.feature('translate');
  const { declared, sample } = await browser.page(tab).describe();
  return { from: (await browser.detect(sample)) ?? declared, to: await ownLanguage(host, tab.url) };
});

export const start = command(
  z.object({ language: z.optional(z.string()), both: z._default(z.boolean(), false) }),
  async ({ language, both }, context) => {
    const { host, tab } = context;
    const { from, to } = await languages(undefined, context);
    halt(tab);
    await host
      .feature('translate')
      .browser.page(tab)
      .start({ language: language ?? to, both });
    await setNote(host, tab, { origin: originOf(tab.url), from, model: await modelOf(host) });
    void goOn(undefined, context);
  },
);

export const restore = command(z.void(), async (_, { host, tab }) => {
  halt(tab);
  await host.feature('translate').browser.page(tab).restore();
  await setNote(host, tab);
});

export const status = command(z.unknown(), async (_, context) => {
  const { host, tab } = context;
  const note = await noteOf(host, tab);
  // Back may bring a translated page again, so the note outlives it.
  const found =
    note?.origin === originOf(tab.url)
      ? await attempt(() => host.feature('translate').browser.page(tab).status())
      : undefined;
  if (!found?.ok || !found.value) return null;
  // The worker may have been stopped halfway.
  if (found.value.waiting) void goOn(undefined, context);
  return { ...found.value, by: note?.by, failure: note?.failure };
});
