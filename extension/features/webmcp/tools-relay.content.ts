import { TOOLS_CHANGED } from '../../../lib/features/webmcp/model-context.ts';

// In every page. A page can fake the event, so it says nothing more than "look again", and not too often.

const QUIET_MS = 200;

let announced = false;
let due = false;

function tell(): void {
  due = false;
  // A script that has outlived its extension has no id.
  if (announced && chrome.runtime?.id) chrome.runtime.sendMessage(TOOLS_CHANGED).catch(() => undefined);
}

addEventListener(TOOLS_CHANGED, () => {
  announced = true;
  if (!due) setTimeout(tell, QUIET_MS);
  due = true;
});
addEventListener('pagehide', tell);
addEventListener('pageshow', tell);
