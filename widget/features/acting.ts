import { pageToolStrings } from '../../components/features/webmcp/strings.ts';
import { SidelongError } from '../../lib/base/failure.ts';
import { acting } from '../../lib/features/acting/feature.ts';
import type { PagePrimitives } from '../../lib/features/acting/primitives/protocol.ts';
import type { Driver } from '../../lib/features/acting/tools/driver.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

let page: PagePrimitives | undefined;

/** A widget acts on its host page and that page's same-origin frames. */
export function pageActing(host: Host, { options }: WidgetContext): Feature {
  const primitives: Driver['primitives'] = async (_, path) => {
    if (path.length)
      throw new SidelongError('frame_cross_origin', 'A page cannot reach into a frame of another origin.');
    const { createPagePrimitives } = await import('../../lib/features/acting/dom/page-primitives.ts');
    page ??= createPagePrimitives(options().strings?.agentActing ?? pageToolStrings.agentActing);
    return page;
  };
  return acting(host, async () => ({ primitives }));
}
