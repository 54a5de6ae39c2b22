import { pageToolStrings } from '../../components/features/webmcp/strings.ts';
import { SidelongError } from '../../lib/base/failure.ts';
import { createPagePrimitives } from '../../lib/features/acting/dom/page-primitives.ts';
import { hookPage } from '../../lib/features/acting/primitives/page-hooks.ts';
import type { PagePrimitives } from '../../lib/features/acting/primitives/protocol.ts';
import type { Driver } from '../../lib/features/acting/tools/driver.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';
import { noteIfLeft } from './task-note.ts';

let page: PagePrimitives | undefined;

/** A widget acts on its host page and that page's same-origin frames. */
export function pageDriver(host: Host, { options, notes }: WidgetContext): Driver {
  return {
    async primitives(_, path): Promise<PagePrimitives> {
      if (path.length)
        throw new SidelongError('frame_cross_origin', 'A page cannot reach into a frame of another origin.');
      page ??= createPagePrimitives(options().strings?.agentActing ?? pageToolStrings.agentActing);
      return page;
    },
    hookPage: async () => {
      noteIfLeft(host, notes);
      hookPage();
    },
  };
}
