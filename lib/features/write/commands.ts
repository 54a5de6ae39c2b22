import * as z from 'zod/mini';
import { attempt, type Failure, SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { samePage } from '../../base/url.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { ownLanguage } from '../preferences/index.ts';
import type { Taken } from './feature.ts';
import { rewrite } from './rewrite.ts';
import { TASKS } from './tasks.ts';
import { WRITE_TOPIC } from './topic.ts';

/** What is being written beside one tab. It is in session storage, and in no conversation. */
export interface Job {
  page: string;
  taken?: Taken;
  result?: string;
  failure?: Failure;
}

const underWay = new Map<number, AbortController>();
const keyOf = ({ id }: Tab): string => `write:${id}`;

async function jobIn(host: Host, tab: Tab): Promise<Job | undefined> {
  const [job] = (await host.sessionStore.get([keyOf(tab)])) as (Job | undefined)[];
  return job && samePage(job.page, tab.url) ? job : undefined;
}

async function setJob(host: Host, tab: Tab, job?: Job): Promise<void> {
  underWay.get(tab.id)?.abort();
  underWay.delete(tab.id);
  await host.sessionStore.update([], () => ({ [keyOf(tab)]: job }));
  await host.changed(WRITE_TOPIC);
}

async function takenIn(host: Host, tab: Tab): Promise<Job & { taken: Taken }> {
  const job = await jobIn(host, tab);
  if (!job?.taken) throw new SidelongError('target_changed', 'The page with that field is gone.');
  return { ...job, taken: job.taken };
}

export const job = command(z.unknown(), async (_, { host, tab }) => {
  const found = await jobIn(host, tab);
  return found ? { ...found, busy: underWay.has(tab.id), language: await ownLanguage(host, tab.url) } : null;
});

/** Takes the text of the field that has the cursor. */
export const open = command(z.void(), async (_, { host, tab }) => {
  const taken = await attempt(async () => {
    await assertReadable(host, tab.url);
    const found = await host.feature('write').fields.take(tab);
    await assertReadable(host, found.url);
    return found;
  });
  await setJob(host, tab, {
    page: tab.url,
    ...(taken.ok ? { taken: taken.value } : { failure: taken.failure }),
  });
  return taken.ok;
});

const wishSchema = z.union([
  z.object({ task: z.enum(TASKS), language: z.optional(z.string()) }),
  z.object({ typed: z.string().check(z.trim(), z.minLength(1), z.maxLength(20_000)) }),
]);

export const run = command(wishSchema, async (wish, { host, tab }) => {
  const { page, taken } = await takenIn(host, tab);
  await setJob(host, tab, { page, taken });
  const stop = new AbortController();
  underWay.set(tab.id, stop);
  void host.changed(WRITE_TOPIC);
  const made = await attempt(() => rewrite(host, tab, taken.text, wish, stop.signal));
  if (!stop.signal.aborted)
    await setJob(host, tab, {
      page,
      taken,
      ...(made.ok ? { result: made.value } : { failure: made.failure }),
    });
});

export const stop = command(z.void(), async (_, { host, tab }) => setJob(host, tab, await jobIn(host, tab)));

export const close = command(z.void(), (_, { host, tab }) => setJob(host, tab));

/** Only what the user has been shown goes in. If it cannot, it stays on the card to be copied. */
export const replace = command(z.string(), async (result, { host, tab }) => {
  const { page, taken } = await takenIn(host, tab);
  const done = await attempt(() => host.feature('write').fields.replace(tab, taken, result));
  await setJob(host, tab, done.ok ? undefined : { page, taken, result, failure: done.failure });
});
