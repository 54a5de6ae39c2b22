import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { press } from '../faults/screen.ts';
import { User } from '../faults/user.ts';
import { startWorld } from '../faults/world.ts';
import type { BenchResult } from '../run.ts';
import { fitGauge } from './gauges.ts';

const SITES = 4;
const READINGS = 10;
/** Code is still being compiled and caches are filling until then. */
const WARM_READING = 2;
/** A conversation on screen rightly takes more room as it grows, so each is ended after so many turns. */
const TURNS_PER_CHAT = 10;
const TURNS_PER_TAB = 50;

async function newChat(user: User): Promise<void> {
  await press(user.panel, 'New chat');
  await user.waitFor('an empty chat', ({ questions }) => !questions.length);
}

/** Replaces every tab, and has a second view come and go. */
async function churn(user: User, site: string): Promise<void> {
  await user.closeTabs();
  await user.visit(site);
  await user.extension.openOverlay(user.tabs.get(site));
  await user.closeTabs();
}

/** `--turns` turns in one panel and one worker, with a switch of tab before every other one. */
export async function run(args: string[]): Promise<BenchResult> {
  const { values } = parseArgs({
    args,
    options: { seed: { type: 'string', default: '1' }, turns: { type: 'string', default: '1000' } },
  });
  const turns = Number(values.turns);
  const draws = fc.sample(
    fc.noBias(fc.record({ hop: fc.integer({ min: 1, max: SITES - 1 }), acts: fc.nat(9) })),
    {
      numRuns: turns,
      seed: Number(values.seed),
    },
  );
  const world = await startWorld();
  const sites = Array.from({ length: SITES }, (_, n) => `site-${n}.test:${world.port}`);
  const user = new User(world);
  user.buttons = ['one'];
  await user.launch();
  try {
    await user.visit(sites[0]);
    const gauges = {
      worker: await fitGauge(user.extension, user.extension.worker.url()),
      panel: await fitGauge(user.extension, user.panel.url()),
    };
    const table: Record<string, number>[] = [];
    let [at, switches] = [0, 0];
    for (const [index, { hop, acts }] of draws.entries()) {
      const turn = index + 1;
      if (turn % 2) {
        at = (at + hop) % SITES;
        await user.visit(sites[at]);
        switches++;
      }
      const { questions } = await user.ask(acts ? `Question ${turn}?` : `${turn}. Add one`);
      if (questions.length >= TURNS_PER_CHAT) await newChat(user);
      if (turn % TURNS_PER_TAB === 0) await churn(user, sites[at]);
      if (turn % (turns / READINGS)) continue;

      // Every reading is taken with the same things on screen.
      await user.visit(sites[0]);
      await newChat(user);
      await user.ask(`Reading ${turn}?`);
      const row = { turn };
      for (const [name, read] of Object.entries(gauges)) {
        for (const [gauge, value] of Object.entries(await read())) row[`${name} ${gauge}`] = value;
      }
      table.push(row);
      console.error(JSON.stringify(row));
      at = 0;
    }
    const [warm, last] = [table[WARM_READING], table.at(-1)];
    const growth = Object.fromEntries(Object.keys(last).map((gauge) => [gauge, last[gauge] - warm[gauge]]));
    return { table, summary: { turns, switches, clicks: world.clicks.get('Add one')?.size ?? 0, growth } };
  } finally {
    await user.extension.close();
    await world.close();
  }
}
