import type { LogEvent } from '../../tools/log-events.ts';

const MIN_TURNS = 3;
const MIN_OVERLAP = 0.5;
const MAX_OFFERS = 3;
/** Words that nearly every justification has, whatever the task. */
const FILLER = new Set(
  'the and for this that there with has not none any fits stored action actions site map exists available need needs'.split(
    ' ',
  ),
);

export interface Recurring {
  reason: string;
  turns: number;
}

function wordsOf(reason: string): Set<string> {
  return new Set(
    reason
      .toLowerCase()
      .match(/\p{L}{3,}/gu)
      ?.filter((word) => !FILLER.has(word)),
  );
}

function overlap(one: Set<string>, other: Set<string>): number {
  const shared = [...one].filter((word) => other.has(word)).length;
  return shared / (one.size + other.size - shared);
}

/** Of `policy_exception` events, the reasons that came up on a site in several turns. The commonest first. */
export function recurringExceptions(events: LogEvent[], shelf: string): Recurring[] {
  const groups: { reason: string; words: Set<string>; turns: Set<string> }[] = [];
  for (const { conversationId, turn, reason, ...event } of events) {
    if (event.shelf !== shelf || typeof reason !== 'string') continue;
    const words = wordsOf(reason);
    if (!words.size) continue;
    const known = groups.find((group) => overlap(group.words, words) >= MIN_OVERLAP);
    const group = known ?? { reason, words, turns: new Set() };
    if (!known) groups.push(group);
    group.turns.add(typeof turn === 'string' ? turn : conversationId);
  }
  return groups
    .map(({ reason, turns }) => ({ reason: reason.slice(0, 200), turns: turns.size }))
    .filter(({ turns }) => turns >= MIN_TURNS)
    .sort((a, b) => b.turns - a.turns)
    .slice(0, MAX_OFFERS);
}
