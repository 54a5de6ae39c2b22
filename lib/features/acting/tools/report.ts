import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { output, type Run, type ToolOutput } from '../../../tools/tool.ts';
import { changesSince, seenWhole } from './changes.ts';
import type { Driver } from './driver.ts';
import { COVERED, type Look, look, outlineText } from './look.ts';
import { type Memory, shownWhole } from './memory.ts';
import { NO_ANSWER, unlessStuck } from './stuck.ts';

/** Changes that take more than this share of the outline are told as a new outline. */
const MAX_CHANGED_SHARE = 0.7;
const SHORT_CHARS = 800;

/** What is new since the model's last look, or undefined if only a whole outline will do. */
function news(memory: Memory, now: Look, scrolled: boolean): string[] | undefined {
  const { shown } = memory;
  if (shown?.load !== now.load) return undefined;
  const layer = now.covered ? 'dialog' : 'page';
  const head = [
    now.url !== shown.url && `The address is now ${now.url}`,
    now.title !== shown.title && `The title is now ${JSON.stringify(now.title)}.`,
    shown.dialog && !now.covered && 'The dialog or menu has closed.',
  ].filter((line) => typeof line === 'string');
  const kept = { load: now.load, url: now.url, title: now.title, page: shown.page };
  if (now.covered && !shown.dialog) {
    memory.shown = { ...kept, dialog: seenWhole(now) };
    return [...head, COVERED, now.outline];
  }
  const before = shown[layer];
  const changes = before && changesSince(before, now);
  if (!changes) return undefined;
  const { lines, nowInView, seen } = changes;
  const told = [...head, ...lines, ...(nowInView.length ? ['Now in view:', ...nowInView] : [])];
  // What a scroll brings adds to what was seen before.
  const most = scrolled || now.covered ? Number.POSITIVE_INFINITY : now.outline.length * MAX_CHANGED_SHARE;
  if (told.join('\n').length > Math.max(most, SHORT_CHARS)) return undefined;
  memory.shown = { ...kept, [layer]: seen };
  return told;
}

export interface Outcome {
  /** What was done, and what happened besides. It stays when the outline has been dropped. */
  notes: string[];
  details: unknown;
  /** The notes tell of something that the outline would not. */
  eventful?: boolean;
  scrolled?: boolean;
}

/** An action's result for a model: its notes, then how the tab has changed, so that it need not look again. */
export async function report(
  driver: Driver,
  tab: Tab,
  run: Run,
  memory: Memory,
  outcome: Outcome,
): Promise<ToolOutput> {
  const { notes, details, eventful, scrolled = false } = outcome;
  const only = (more: string, origins: string[] = []): ToolOutput =>
    output(details, { content: [...notes, more].join('\n'), origins });
  if (!(await run.mayRead(tab.url))) return only('The tab now shows a site that is never read.');
  const origins = [originOf(tab.url)];
  if (!(await run.readsFreely(tab)))
    return only(`The tab now shows ${originOf(tab.url)}. Take a page_snapshot to see it.`, origins);

  const seen = await unlessStuck(() => look(driver, tab, run), run.signal);
  if (!seen.ok)
    return only(seen.failure.code === NO_ANSWER.code ? NO_ANSWER.message : seen.failure.message, origins);
  const now = seen.value;
  const told = news(memory, now, scrolled);
  if (!told) memory.shown = shownWhole(now);
  const lines =
    told?.length === 0 ? [eventful ? 'Nothing else changed.' : 'Nothing changed on the page.'] : told;
  return output(details, {
    content: [...notes, ...(lines ?? [outlineText(now)])].join('\n'),
    origins,
    frameOrigins: now.frameOrigins,
    state: { whole: !told, gist: [...notes, ...(told ? [] : [now.url])].join('\n') },
  });
}
