import { attempt, SidelongError } from '../../../base/failure.ts';
import { assertReadable } from '../../../tools/never-read.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import type { Effect, PlannedCall, ToolContext, ToolOutput } from '../../../tools/tool.ts';
import { leaveMark } from '../../teach/trail.ts';
import { sendTrusted } from '../debugger/trusted-input.ts';
import type { ActingName } from '../primitives/catalog.ts';
import { shift } from '../primitives/coordinates.ts';
import type { Value } from '../primitives/protocol.ts';
import { need, output } from './define.ts';
import type { Hands } from './driver.ts';
import { effectOf } from './effect.ts';
import { route } from './route.ts';

export async function planAction(
  hands: Hands,
  name: ActingName,
  args: Value,
  context: ToolContext,
): Promise<PlannedCall & { effect: Effect }> {
  const debug = args.trusted ? need(hands.debug, 'debugger') : undefined;
  const tab = await targetTab(context);
  await assertReadable(context.host, tab.url);
  const sighted = context.pinnedTabId === undefined && context.host.platform.kind === 'extension';
  const { done: inspection } = await route(hands, tab, { name, args, sighted }, (page, call) =>
    page.inspect(call),
  );
  const call = { name, args, handle: inspection.handle };

  async function perform(signal: AbortSignal): Promise<unknown> {
    if (debug) return sendTrusted({ hands, debug, tab, call, intent: inspection, signal });
    try {
      const { done, frameOrigin, offset } = await route(hands, tab, call, (page, each) =>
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
    async run(signal): Promise<ToolOutput> {
      const value = await perform(signal);
      await attempt(() => leaveMark(context, { name, args, url: tab.url }, inspection));
      // The next call should meet the page that this one leads to. A tab that closed is that call's to report.
      if (inspection.destination && name !== 'page.fetch')
        await attempt(() => hands.browser?.settled(tab, signal));
      return output(value, { origins: inspection.readsClipboard && ['clipboard'] });
    },
  };
}
