import { attempt } from '../../lib/base/failure.ts';
import { type Findings, Ledger } from './ledger.ts';
import type { Plan } from './plans.ts';
import { readScreen } from './screen.ts';
import { runTrial } from './trial.ts';
import { User } from './user.ts';
import { startWorld } from './world.ts';

/** After so many faults come two new sites, so that the panel always shows a conversation whole. */
const FAULTS_PER_PAIR = 7;

export interface Outcome extends Findings {
  plan: Plan;
  /** The run was seen to be at the planned moment, and the fault to take effect. */
  landed: boolean;
  /** What was waited for in vain. */
  stuck?: string;
}

async function describeScreen({ panel }: User): Promise<string> {
  return `On screen: ${JSON.stringify(await attempt(() => readScreen(panel)))}`;
}

/** Carries out the plans in one profile, and yields the outcome of each. */
export async function* runCampaign(plans: Plan[]): AsyncGenerator<Outcome> {
  const world = await startWorld({ wordMs: 5 });
  const ledger = new Ledger();
  const user = new User(world, (sighting) => ledger.see(sighting));
  let pair = 0;
  let stuck: string | undefined;
  await user.launch();
  try {
    for (const [index, plan] of plans.entries()) {
      if (index % FAULTS_PER_PAIR === 0 || stuck) {
        pair++;
        user.buttons = Array.from({ length: FAULTS_PER_PAIR }, (_, n) => [
          `${index + n}a`,
          `${index + n}b`,
        ]).flat();
        await user.closeTabs();
      }
      const [site, otherSite] = [plan.home, 1 - plan.home].map((n) => `site-${pair}-${n}.test:${world.port}`);
      const next = plan.followUp === 'queued' ? `Add ${index}b` : `And ${index}b?`;
      const trial = { ...plan, user, world, site, otherSite, order: `Add ${index}a`, next };
      const ended = await attempt(() => runTrial(trial, ledger));
      stuck = ended.ok ? undefined : `${ended.failure.message} ${await describeScreen(user)}`;
      if (stuck) {
        await user.extension.close({ keepProfile: true });
        await user.launch();
      }
      yield { plan, landed: ended.ok && ended.value, stuck, ...ledger.takeFindings(world.clicks) };
    }
  } finally {
    await user.extension.close();
    await world.close();
  }
}
