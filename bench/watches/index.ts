import fc from 'fast-check';
import type { Listed } from '../../lib/features/routines/commands.ts';
import { listen } from '../../tests/servers/listen.ts';
import { type Extension, launchExtension, until } from '../../tests/support/extension.ts';
import { type Lane, openLane } from '../replay/lane.ts';
import type { BenchResult } from '../run.ts';
import { sum } from '../statistics.ts';
import { pageOf, WATCHED } from './pages.ts';

const HOUR_MS = 3_600_000;
const SLOTS = 28;
/** The computer sleeps through these, and is restarted before the next. */
const ASLEEP = [9, 10, 11, 12];

async function setClock({ worker }: Extension, aheadMs: number): Promise<void> {
  await worker.evaluate(`globalThis.RealDate ??= Date;
    globalThis.Date = class extends RealDate {
      constructor(...given) { super(...(given.length ? given : [RealDate.now() + ${aheadMs}])); }
      static now() { return RealDate.now() + ${aheadMs}; }
    }; 0`);
}

async function openSession(extension: Extension): Promise<Lane> {
  return openLane(extension, await extension.openTab(extension.url('options/index.html')), 0);
}

async function idle({ session }: Lane, now: number): Promise<Listed[]> {
  for (;;) {
    const all = await session.request('routines.list', 0);
    if (all.every(({ running, due, paused }) => !running && (paused !== undefined || due > now))) return all;
    await new Promise((resolve) => setTimeout(resolve, 500));
  }
}

/** `npm run bench -- watches [seed]`: each page is pointed at once, and then read every six hours of a week. */
export async function run([seed = '1']: string[]): Promise<BenchResult> {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: Number(seed), numRuns: 50_000 });
  const chance = (below: number): number => numbers.pop() % below;
  const tallies = WATCHED.map(({ name }) => ({
    watch: name,
    visits: 0,
    changes: 0,
    missed: 0,
    false: 0,
    failed: 0,
  }));
  let aheadMs = 0;
  const server = await listen(({ url }, response) => {
    const at = Number(url.slice(1));
    if (!WATCHED[at]) return response.writeHead(404).end();
    tallies[at].visits++;
    const visit = { value: tallies[at].changes, now: new Date(Date.now() + aheadMs), chance };
    response.writeHead(200, { 'content-type': 'text/html' }).end(pageOf(WATCHED[at], visit));
  });
  let extension = await launchExtension();
  try {
    let lane = await openSession(extension);
    const { page, session } = lane;
    for (const [at, { name, point, list }] of WATCHED.entries()) {
      const url = `${server.origin}/${at}`;
      await page.goto(url);
      await lane.arrived();
      await session.request('permissions.allowTab', { url });
      await session.request('teach.pick');
      await page.locator('[data-sidelong=recording][data-mode=point]').waitFor();
      await page.locator(point).click({ position: { x: 3, y: 8 } });
      const picked = await until(
        'the pick',
        async () => (await session.request('replay.cards', 0)).picking.picked,
      );
      await session.request('teach.close', 'picking');
      const task = { kind: 'watch', spot: (list ? picked.list : picked).spot, list } as const;
      const path = await session.request('routines.save', {
        routine: { name, url, schedule: '0 */6 * * *', task },
      });
      const { terms } = (await session.request('routines.list', 0)).find((each) => each.path === path);
      await session.request('routines.approve', { path, hash: terms.hash });
      await until('the first reading', () => tallies[at].visits === 2);
    }
    await idle(lane, Date.now());

    let changed = WATCHED.map(() => false);
    for (let slot = 1; slot <= SLOTS; slot++) {
      aheadMs = slot * 6 * HOUR_MS;
      changed = changed.map((pending, at) => pending || (chance(5) === 0 && ++tallies[at].changes > 0));
      if (ASLEEP.includes(slot)) continue;
      if (ASLEEP.includes(slot - 1)) {
        await extension.close({ keepProfile: true });
        extension = await launchExtension({ profile: extension.profile });
        lane = await openSession(extension);
      }
      await setClock(extension, aheadMs);
      await extension.worker.evaluate(() => chrome.alarms.onAlarm.dispatch({ name: 'routines' }));
      for (const { routine, history, path, paused } of await idle(lane, Date.now() + aheadMs)) {
        const at = WATCHED.findIndex(({ name }) => name === routine.name);
        const entry = history.at(-1);
        const fault = entry.outcome === 'failed' ? 'failed' : changed[at] ? 'missed' : 'false';
        if (entry.outcome === (changed[at] ? 'changed' : 'same')) continue;
        tallies[at][fault]++;
        console.error(`Slot ${slot}, ${routine.name}, ${fault}: ${JSON.stringify(entry)}`);
        if (paused) await lane.session.request('routines.setPaused', { path, paused: false });
      }
      changed.fill(false);
    }
  } finally {
    await extension.close();
    await server.close();
  }
  const total = (key: string): number => sum(tallies.map((tally) => tally[key]));
  return {
    table: tallies,
    summary: {
      watches: WATCHED.length,
      // Each page was also pointed at, and given its first reading.
      runs: total('visits') - 2 * WATCHED.length,
      runsDue: (SLOTS - ASLEEP.length) * WATCHED.length,
      ...Object.fromEntries(['changes', 'missed', 'false', 'failed'].map((key) => [key, total(key)])),
    },
  };
}
