import type { Tab } from '../base/tabs.ts';
import type { Consequence } from '../page/consequence.ts';

/** Data that a call hands to someone: a URL, typed text, arguments. */
export interface Delivery {
  /** The origin that gets it, or `clipboard`. */
  to: string;
  /** What the approval shows. */
  text: string;
  /** Where it came from, if not only from the conversation: `clipboard`, or a transfer buffer's origins. */
  from?: string[];
  /** The receiver is a tool that a page publishes, which must not get the text of other origins' frames. */
  pageTool?: boolean;
}

/** What a call would do. Permissions are decided from this alone, so a page's words never set a flag to false. */
export interface Effect {
  /**
   * - `read` changes nothing. It is free on the tab where the turn began, and on authorized tabs.
   * - `observe` (a screenshot, a scroll) is free on authorized tabs.
   * - `interact` is an ordinary click, key or typing. One yes covers them all for the turn.
   * - `act` is anything else. Each call needs a yes, or a standing grant.
   */
  access: 'read' | 'observe' | 'interact' | 'act';
  /** As it was when the call was planned. Absent for a call that concerns no existing tab. */
  tab?: Tab;
  /** The origin of the frame that holds the target, when that is not the tab's own. */
  frameOrigin?: string;
  /** Plain words for the approval, such as `Click the button "Save"`. */
  summary: string;
  sends?: Delivery;
  /** It pays, sends, deletes or the like. */
  consequential?: boolean;
  /** It came to light during a call, so nothing that was approved beforehand can have shown it. */
  unforeseen?: boolean;
  /** Which of those, where the page's own control says. */
  consequence?: Consequence;
  /** Within the site, it does no more than a click on a link could. */
  followsLink?: boolean;
  /** It starts a human interval after the tab's last paced call. */
  paced?: boolean;
  /** It runs a stored action. Always allow is then for that action alone, and only until it is edited. */
  stored?: { name: string; version: string; times?: number };
}
