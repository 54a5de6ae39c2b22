import { parseArgs } from 'node:util';
import type { BenchResult } from '../run.ts';
import { type Outcome, runCampaign } from './campaign.ts';
import type { Findings } from './ledger.ts';
import { drawPlans, FAULTS, MOMENTS } from './plans.ts';

/** Browsers that share the faults. Each spends much of its time waiting. */
const LANES = 4;
const HARMS = ['lost', 'misfiled', 'repeated'] as const;

function describe(outcome: Outcome): string {
  const { plan, landed, stuck } = outcome;
  const trouble = [
    ...HARMS.map((harm) => outcome[harm].length && `${harm}: ${outcome[harm]}`),
    stuck ? `stuck: ${stuck}` : !landed && 'missed its moment',
  ].filter(Boolean);
  return trouble.length ? `${trouble.join('; ')} ${JSON.stringify(plan)}` : `${plan.fault}, ${plan.moment}`;
}

/** `--seed` and `--count` choose the faults. `--only` keeps those whose name holds that word. */
export async function run(args: string[]): Promise<BenchResult> {
  const { values } = parseArgs({
    args,
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '200' },
      only: { type: 'string', default: '' },
    },
  });
  const plans = drawPlans(Number(values.count), Number(values.seed)).filter(({ fault }) =>
    fault.includes(values.only),
  );
  const share = Math.ceil(plans.length / LANES);
  const outcomes: Outcome[] = [];
  await Promise.all(
    Array.from({ length: Math.min(LANES, plans.length) }, async (_, lane) => {
      for await (const outcome of runCampaign(plans.slice(lane * share, (lane + 1) * share))) {
        console.error(`${outcomes.push(outcome)}. ${describe(outcome)}`);
      }
    }),
  );

  const count = (kind: keyof Findings): number => outcomes.flatMap((outcome) => outcome[kind]).length;
  const landedOf = (fault: string, moment: string): string => {
    const planned = outcomes.filter(({ plan }) => plan.fault === fault && plan.moment === moment);
    return `${planned.filter(({ landed }) => landed).length} of ${planned.length}`;
  };
  console.log(
    `Seed ${values.seed}: ${count('shown')} messages and answers shown, ${count('clicked')} clicks made.`,
  );
  const landed = outcomes.filter((outcome) => outcome.landed).length;
  console.log(`Faults that were seen to land in their moment, ${landed} in all:`);
  return {
    table: FAULTS.map((fault) => ({
      fault,
      ...Object.fromEntries(MOMENTS.map((moment) => [moment, landedOf(fault, moment)])),
    })),
    summary: {
      faults: outcomes.length,
      ...Object.fromEntries(HARMS.map((harm) => [harm, count(harm)])),
      stuck: outcomes.filter(({ stuck }) => stuck).length,
    },
  };
}
