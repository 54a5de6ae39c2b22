import type { Standing } from './allowed-tabs.ts';
import type { Effect } from './effect.ts';

/** All that bears on whether a call may run unasked. */
export interface Situation {
  effect: Effect;
  /** Where the conversation has text from, besides the origin that this call reaches. */
  foreign: string[];
  standing: Standing;
  /** It is the tab in which the user sent the message, still on that origin. */
  ownTab: boolean;
  /** In this turn the user typed the message on the tab's origin, or agreed to go or send something there. */
  sentThere: boolean;
  granted: boolean;
  /** A yes of this turn covers it, and was given when the conversation already held all of `foreign`. */
  covered: boolean;
}

/** These are asked every time. No grant and no earlier yes stands in. */
export function needsOwnYes({ effect, foreign }: Situation): boolean {
  return Boolean(effect.consequential || (effect.sends && foreign.length));
}

export function mayRunUnasked(situation: Situation): boolean {
  const { effect, foreign, standing, ownTab, sentThere, granted, covered } = situation;
  if (needsOwnYes(situation)) return false;
  if (effect.access === 'read')
    return ownTab || standing === 'allowed' || (sentThere && standing !== 'revoked');
  if (standing === 'allowed' && covered) return true;
  // A page can read data out of mere clicks and scrolls, so a grant does not cover them while there is any.
  if (foreign.length) return false;
  if (standing === 'allowed') return granted || effect.access === 'observe';
  // Sending a message from a tab puts the site's grants to use there.
  return granted && ownTab && standing !== 'revoked';
}

/** Whether Always allow would spare the user this same question. */
export function mayBeGranted(situation: Situation): boolean {
  const { effect, foreign } = situation;
  return Boolean(effect.tab) && effect.access !== 'read' && !foreign.length && !needsOwnYes(situation);
}
