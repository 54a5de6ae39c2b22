import { attempt, SidelongError } from '../../../base/failure.ts';
import type { Effect } from '../../../tools/effect.ts';
import { output, type PlannedCall, type Run, type Sight, type ToolOutput } from '../../../tools/tool.ts';
import type { ActingName } from '../primitives/catalog.ts';
import { shift } from '../primitives/coordinates.ts';
import type { Inspection, Value } from '../primitives/protocol.ts';
import { need } from './define.ts';
import type { Driver } from './driver.ts';
import { effectOf } from './effect.ts';
import { route } from './route.ts';

export async function planAction(
  driver: Driver,
  name: ActingName,
  args: Value,
  run: Run,
): Promise<PlannedCall & { effect: Effect }> {
  const debug = args.trusted ? need(driver.debugger, 'debugger') : undefined;
  const tab = await run.tab();
  const { signal } = run;
  const inspect = async (sighted: boolean): Promise<Inspection> =>
    (await route(driver, tab, { name, args, sighted }, (page, call) => page.inspect(call))).done;
  const inspection = await inspect(false);
  const call = { name, args, handle: inspection.handle };

  async function perform(): Promise<unknown> {
    if (debug) return debug.sendInput({ driver, tab, call, intent: inspection, signal });
    try {
      const { done, frameOrigin, offset } = await route(driver, tab, call, (page, each) =>
        page.run(each, signal),
      );
      const at = frameOrigin ? await attempt(offset) : undefined;
      return at?.ok ? shift(done, at.value) : done;
    } catch (error) {
      if (!(error instanceof SidelongError) || error.code !== 'page_navigated') throw error;
      throw new SidelongError(
        error.code,
        'The page navigated, so this may or may not have happened. Look first.',
      );
    }
  }

  return {
    effect: effectOf(name, inspection, tab, args),
    async sight(): Promise<Sight | undefined> {
      const { sighting, text } = await inspect(true);
      return sighting && { ...sighting, primitive: name, args, text };
    },
    async run(): Promise<ToolOutput> {
      const before = await driver.browser?.childInFront(tab);
      const value = await perform();
      // The next call should meet the page that this one leads to. A tab that closed is that call's to report.
      if (inspection.destination && name !== 'page.fetch')
        await attempt(() => driver.browser?.settled(tab, signal));
      const opened = await driver.browser?.childInFront(tab);
      if (opened && opened.id !== before?.id) {
        await run.workIn(opened.id);
        await attempt(() => driver.browser?.settled(opened, signal));
      }
      return output(value, { origins: inspection.readsClipboard && ['clipboard'] });
    },
  };
}
