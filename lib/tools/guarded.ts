import { SidelongError } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import { authorize, type Request } from './authorize.ts';
import { awaitPace, withWait } from './pacing.ts';
import type { ToolContext, ToolOutput } from './tool.ts';
import { noteOrigins } from './turn-record.ts';

async function originNow({ host }: ToolContext, { id }: Tab): Promise<string | undefined> {
  const tab = (await host.platform.pages.list()).find((each) => each.id === id);
  return tab && originOf(tab.url);
}

/** Only the stored call keeps Retry from making it again after a crash. A step has its caller's record. */
function assertRecorded({ effect: { access }, context, caller }: Request): void {
  if (caller || !context.thread.refused || access === 'read' || access === 'observe') return;
  throw new SidelongError(
    'history_not_saved',
    'The conversation could not be saved, so nothing ran. Sidelong acts only while it can record what it does.',
  );
}

/** Runs a call that does more than read the user's own page: once it is allowed, and at a human pace. */
export async function runGuarded(request: Request, start: () => Promise<ToolOutput>): Promise<ToolOutput> {
  const { effect, context, limit } = request;
  const { tab } = effect;
  assertRecorded(request);
  await authorize(request);
  if (!tab) return start();

  const waitedMs = effect.paced ? await limit.pausedFor(() => awaitPace(context, tab.id)) : undefined;
  const origin = originOf(tab.url);
  if ((await originNow(context, tab)) !== origin) {
    throw new SidelongError('tab_changed', `The tab was closed or has left ${origin}, so nothing ran.`);
  }
  noteOrigins(context, { origins: [origin], frameOrigins: [effect.frameOrigin] });
  try {
    const output = await start();
    return waitedMs === undefined ? output : withWait(output, waitedMs);
  } finally {
    // The result may tell of the page that the call led to.
    if (!context.signal.aborted) noteOrigins(context, { origins: [await originNow(context, tab)] });
  }
}
