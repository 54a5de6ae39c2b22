import { SidelongError } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import { authorize, type Request } from './authorize.ts';
import type { Caller } from './caller.ts';
import { workIn } from './caller.ts';
import { awaitPace, withWait } from './pacing.ts';
import type { ToolOutput } from './tool.ts';

async function originNow({ host }: Caller, { id }: Tab): Promise<string | undefined> {
  const tab = await host.tabs.get(id);
  return tab && originOf(tab.url);
}

/** Only the stored call keeps Retry from making it again after a crash. A step has its parent's record. */
function assertRecorded({ effect: { access }, caller, parent }: Request): void {
  if (parent || !caller.isUnsaved?.() || access === 'read' || access === 'observe') return;
  throw new SidelongError(
    'history_not_saved',
    'The conversation could not be saved, so nothing ran. Sidelong acts only while it can record what it does.',
  );
}

/** Runs a call that does more than read the user's own page: once it is allowed, and at a human pace. */
export async function runGuarded(request: Request, start: () => Promise<ToolOutput>): Promise<ToolOutput> {
  const { effect, caller, limit } = request;
  const { tab } = effect;
  assertRecorded(request);
  await authorize(request);
  if (!tab) return start();

  const waitedMs = effect.paced ? await limit.pausedFor(() => awaitPace(caller, tab.id)) : undefined;
  const origin = originOf(tab.url);
  if ((await originNow(caller, tab)) !== origin) {
    throw new SidelongError('tab_changed', `The tab was closed or has left ${origin}, so nothing ran.`);
  }
  caller.record.note({ origins: [origin], frameOrigins: [effect.frameOrigin] });
  const mayNavigate = effect.paced || effect.access === 'interact' || effect.access === 'act';
  if (mayNavigate && tab.id === caller.tab?.id) await workIn(caller, caller.record.workTabId ?? tab.id);
  try {
    const output = await start();
    return waitedMs === undefined ? output : withWait(output, waitedMs);
  } finally {
    // The result may tell of the page that the call led to.
    if (!caller.signal.aborted) caller.record.note({ origins: [await originNow(caller, tab)] });
  }
}
