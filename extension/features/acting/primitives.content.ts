import { pageToolStrings } from '../../../components/features/webmcp/strings.ts';
import { createPagePrimitives } from '../../../lib/features/acting/dom/page-primitives.ts';
import { expose } from '../../chrome/expose.ts';

expose('primitives', createPagePrimitives(window === top ? pageToolStrings.agentActing : undefined));
