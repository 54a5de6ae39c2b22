import { pageToolStrings } from '../../components/features/webmcp/strings.ts';
import { SidelongError } from '../../lib/base/failure.ts';
import type { PagePrimitives } from '../../lib/features/acting/primitives/protocol.ts';
import type { Hands } from '../../lib/features/acting/tools/driver.ts';
import type { WidgetOptions } from '../options/options.ts';

let page: PagePrimitives | undefined;

/** A widget acts on its host page and that page's same-origin frames. */
export function hostHands({ strings }: WidgetOptions): Hands {
  return {
    primitives: async (_, path) => {
      if (path.length) {
        throw new SidelongError('frame_cross_origin', 'A page cannot reach into a frame of another origin.');
      }
      const { createPagePrimitives } = await import('../../lib/features/acting/dom/page-primitives.ts');
      page ??= createPagePrimitives(strings?.agentActing ?? pageToolStrings.agentActing);
      return page;
    },
  };
}
