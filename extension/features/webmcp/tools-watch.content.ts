import { TOOLS_CHANGED } from '../../../lib/features/webmcp/model-context.ts';
import { watchTools } from '../../../lib/features/webmcp/watch.ts';

// In the main world of every page, since a polyfill is visible only there.
watchTools(() => dispatchEvent(new Event(TOOLS_CHANGED)));
