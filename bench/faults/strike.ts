import { setTimeout as sleep } from 'node:timers/promises';
import { killSwitchOf } from '../kill-switch.ts';
import type { Plan } from './plans.ts';
import { readScreen } from './screen.ts';
import { readTap, releaseWrite, tapStorage } from './storage.ts';
import { isIdle, type User } from './user.ts';
import type { World } from './world.ts';

export interface Trial extends Plan {
  user: User;
  world: World;
  site: string;
  otherSite: string;
  /** The messages: an order to click, and what may follow it. */
  order: string;
  next: string;
}

/** A run that is being held at the planned moment. */
interface Caught {
  /** Whether it is still there, as the server, the panel or storage tells. */
  holds(): boolean | Promise<boolean>;
  release(): unknown;
}

/** A page that waits for its server cannot close or leave, so a fault is given only this long to finish. */
const FAULT_MS = 1000;

/** The fewest writes that a turn makes, or two turns. After the last there is no connection left to cut. */
function writesIn({ followUp, fault }: Plan): number {
  return (followUp === 'queued' ? 6 : 4) - (fault === 'connection cut' ? 1 : 0);
}

/** Sends the order, and the follow-up if it is to be queued, and lets the run get as far as the moment. */
async function catchRun(trial: Trial): Promise<Caught> {
  const { user, world, order, next, moment, step, word, write, written } = trial;
  const { worker } = user.extension;
  const start = trial.followUp === 'queued' && world.trap(`${order}, step 0, word 0`);
  const place = { streaming: `${order}, step ${step}, word ${word || 1}`, 'tool call': order }[moment];
  const trap = place && world.trap(place);
  const arm = (): Promise<void> =>
    tapStorage(worker, moment === 'storage write' ? { countdown: write % writesIn(trial), written } : {});

  await user.type(order);
  if (!start) await arm();
  await user.enter();
  if (start) {
    await user.waitFor('the answer to begin', (screen) => start.reached && !isIdle(screen));
    await user.send(next);
    await user.waitFor('the queue', ({ queued }) => queued.includes(next));
    await arm();
    start.release();
  }

  const caught: Caught = trap
    ? { holds: () => trap.reached, release: trap.release }
    : moment === 'approval'
      ? {
          holds: async () => (await readScreen(user.panel)).buttons.includes('Allow once'),
          release: () => {},
        }
      : { holds: async () => (await readTap(worker)).holding, release: () => releaseWrite(worker) };
  await user.waitFor(`the ${moment}`, caught.holds, moment === 'approval' ? [] : ['Allow once']);
  return caught;
}

/** Each makes ready, and returns what does the harm. */
const HARMS: Record<Plan['fault'], (trial: Trial) => Promise<() => unknown>> = {
  'worker stopped':
    async ({ user }) =>
    () =>
      user.stopWorker(),
  'panel closed':
    async ({ user }) =>
    () =>
      user.extension.closePanel(user.panel),
  'tab navigated':
    async ({ user, site, otherSite }) =>
    () =>
      user.tabs.get(site).goto(user.urlOf(otherSite), { waitUntil: 'commit' }),
  'tab closed':
    async ({ user, site }) =>
    () =>
      user.tabs.get(site).close(),
  'connection cut': async ({ world }) => world.cut,
  'storage refusing':
    async ({ user }) =>
    () =>
      tapStorage(user.extension.worker, { refusing: true }),
  'browser killed': ({ user }) => killSwitchOf(user.extension),
};

/** Does the harm at the planned moment. Resolves to whether the run was really there at the time. */
export async function strike(trial: Trial): Promise<boolean> {
  const { user, fault, followUp } = trial;
  const harm = await HARMS[fault](trial);
  const caught = await catchRun(trial);
  if (followUp === 'racing') await user.type(trial.next);
  await sleep(trial.delayMs);
  const landed = await caught.holds();

  const harmed = Promise.resolve(harm());
  // The panel may be gone before the key arrives.
  const raced = followUp === 'racing' && sleep(trial.delayMs % 50).then(() => user.enter().catch(() => {}));
  await Promise.race([harmed, sleep(FAULT_MS)]);
  const workerLives = fault !== 'worker stopped' && fault !== 'browser killed';
  if (workerLives || trial.moment !== 'storage write') await caught.release();
  await Promise.all([harmed, raced]);
  return landed;
}
