import { parseJson } from '../../lib/base/json.ts';
import { noteKey } from './note-key.ts';

// A page load ends the widget and its run. A note, kept for the tab, has the next page's widget go on.

const FRESH_MS = 60_000;

type Subject = 'open' | 'passage' | 'task' | 'answer';

export interface Notes {
  /** What the last page left. Scripts of the site can write there too, so each reader checks its part. */
  arrived: { [Name in Subject]?: unknown };
  /** Each is asked as the page goes. */
  leaving: { [Name in Subject]?: () => unknown };
}

function take(key: string): Notes['arrived'] {
  try {
    const { at, ...note } = Object(parseJson(sessionStorage.getItem(key) ?? ''));
    sessionStorage.removeItem(key);
    return Date.now() - at < FRESH_MS ? note : { open: note.open };
  } catch {
    return {};
  }
}

export function keepNotes(storageKey: string | undefined, signal: AbortSignal): Notes {
  const key = noteKey(storageKey);
  const leaving: Notes['leaving'] = {};
  function leave(): void {
    const note: Record<string, unknown> = {};
    for (const [subject, ask] of Object.entries(leaving)) {
      note[subject] = ask();
      // One at a time, so that a part that is too large costs no other.
      try {
        if (note[subject]) sessionStorage.setItem(key, JSON.stringify({ ...note, at: Date.now() }));
      } catch {}
    }
  }
  addEventListener('pagehide', leave, { signal });
  return { arrived: take(key), leaving };
}
