import { expect, test } from 'vitest';
import { runCampaign } from '../../bench/faults/campaign.ts';
import { drawPlans, FAULTS } from '../../bench/faults/plans.ts';

test('one fault of each kind loses, misfiles and repeats nothing, and leaves no run stuck', async () => {
  const struck = [];
  for await (const outcome of runCampaign(drawPlans(FAULTS.length, 1))) {
    expect(outcome).toMatchObject({ landed: true, lost: [], misfiled: [], repeated: [], stuck: undefined });
    expect(outcome.shown).not.toEqual([]);
    struck.push(outcome.plan.fault);
  }
  expect(struck.toSorted()).toEqual(FAULTS.toSorted());
}, 400_000);
