import { until } from '../../tests/support/extension.ts';
import type { Ledger } from './ledger.ts';
import { press, readScreen } from './screen.ts';
import { readTap, tapStorage } from './storage.ts';
import { strike, type Trial } from './strike.ts';
import { isIdle } from './user.ts';

/** Returns to the conversation, and sees its run to the end. */
async function recover({ user, world, site, order, fault, moment }: Trial): Promise<void> {
  if (fault === 'browser killed') await user.launch();
  if (fault === 'tab closed' && moment === 'approval') {
    await until('the question about a closed tab to be withdrawn', () => world.reported.has(order));
  }
  const tabIsGone = fault === 'tab closed' || fault === 'tab navigated';
  if (tabIsGone) user.tabs.delete(site);
  await user.visit(site);
  await user.settle();
  // The run may have gone on in another tab, which then rightly shows its conversation.
  if (tabIsGone) await user.closeTabs(site);
}

async function inspect({ user }: Trial, site: string, ledger: Ledger): Promise<void> {
  await user.visit(site);
  await user.settle();
  // Messages take a moment to appear. One that never does is for the ledger to count.
  await user.waitFor('the messages', (screen) => !ledger.missingFrom(screen).length).catch(() => {});
  ledger.judge(await readScreen(user.panel));
}

/** Asks for the last answer again, finished or not, and lets a paused queue go on. */
async function retry({ user }: Trial, ledger: Ledger): Promise<void> {
  const { answers, finished, buttons } = await readScreen(user.panel);
  if (!buttons.includes('Retry')) return;
  if (finished) ledger.replace(answers.at(-1));
  await press(user.panel, 'Retry');
  await user.waitFor(
    'Retry to be answered',
    (now) => now.finished && now.answers.at(-1) !== answers.at(-1) && isIdle(now) && !now.queued.length,
    ['Allow once', 'Resume'],
  );
}

/** One fault and its aftermath. Resolves to whether the fault landed as planned, and throws if a run is stuck. */
export async function runTrial(trial: Trial, ledger: Ledger): Promise<boolean> {
  const { user, world, site, otherSite, fault } = trial;
  await user.visit(site);
  const cutsBefore = world.cuts.made;
  let landed = await strike(trial);
  await recover(trial);

  if (fault === 'storage refusing') {
    // A draft is a write, in case the run had none left to make.
    await user.type('Still there?');
    await until('a refused write', async () => (await readTap(user.extension.worker)).refused);
    if (trial.sleeps) await user.stopWorker();
  }
  await inspect(trial, otherSite, ledger);
  await inspect(trial, site, ledger);
  if (fault === 'worker stopped') landed &&= !(await readTap(user.extension.worker));
  if (fault === 'storage refusing') await tapStorage(user.extension.worker, { refusing: false, refused: 0 });
  if (fault === 'connection cut') landed &&= world.cuts.made > cutsBefore;
  world.cuts.wanted = false;

  await retry(trial, ledger);
  await user.ask(`After ${trial.order.split(' ')[1]}?`);
  await inspect(trial, site, ledger);
  return landed;
}
