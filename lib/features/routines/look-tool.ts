import * as z from 'zod/mini';
import { sleep } from '../../base/async.ts';
import { attempt, SidelongError } from '../../base/failure.ts';
import { linesSchema, type PageLines } from '../../page/lines-schema.ts';
import { spotSchema } from '../../page/locate/target.ts';
import { defineTool, output, type PlannedCall, type Run } from '../../tools/tool.ts';

const LOOK_MS = 500;
const PATIENCE_MS = 15_000;
/** A spinner elsewhere on the page may never go. */
const BUSY_MS = 6000;
const PLACEHOLDER = /^(?:loading\b.{0,20}|[-–—….\s]*|n\/a)$/i;

const args = z.object({ spot: z.optional(spotSchema), list: z.optional(z.boolean()) });

const shapeOf = ({ lines }: PageLines): string =>
  lines.map(({ text }) => text.replace(/\d\d?:\d\d(?::\d\d)?/g, '')).join('\n');

/** Scripts draw a page some time after it has loaded. It is read once two looks agree. */
async function settled(run: Run, given: z.infer<typeof args>): Promise<PageLines> {
  const start = Date.now();
  for (let before: string | undefined; ; await sleep(LOOK_MS, run.signal)) {
    const waited = Date.now() - start;
    const seen = await attempt(async () => linesSchema.parse(await run.call('dom.lines', given)));
    const shows = seen.ok && !seen.value.lines.every(({ text }) => PLACEHOLDER.test(text));
    const now = shows ? shapeOf(seen.value) : undefined;
    const isLate = waited > PATIENCE_MS;
    if (
      seen.ok &&
      (shows
        ? isLate || (now === before && (!seen.value.busy || waited > BUSY_MS))
        : !given.spot && waited > BUSY_MS)
    )
      return seen.value;
    // A list may well be empty, but only waiting tells that from one that has yet to load.
    if (isLate && seen.ok && given.list && !seen.value.busy) return seen.value;
    if (isLate)
      throw seen.ok
        ? new SidelongError('target_not_found', 'The place that is watched shows nothing.')
        : new SidelongError(seen.failure.code, seen.failure.message);
    before = now;
  }
}

export const lookTool = defineTool({
  name: 'routines.look',
  description: 'Read the page, or a spot of it, once it has come to rest.',
  args,
  hidden: true,
  timeoutMs: 60_000,
  async plan(given, run): Promise<PlannedCall> {
    const tab = await run.tab();
    return {
      effect: { access: 'read', tab, summary: 'Read the page' },
      run: async () => output(await settled(run, given)),
    };
  },
});
