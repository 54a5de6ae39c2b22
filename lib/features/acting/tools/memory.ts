import type { Run } from '../../../tools/tool.ts';
import type { DialogAnswer } from '../primitives/protocol.ts';
import { type Seen, seenWhole } from './changes.ts';
import type { Look } from './look.ts';

const MAX_ANSWERS = 8;

/** What the model has been shown of a page, against which the next look is compared. */
export interface Shown extends Pick<Look, 'load' | 'url' | 'title'> {
  page?: Seen;
  /** While one covers the page. */
  dialog?: Seen;
}

/** What acting keeps for the length of one answer. Losing it costs one whole outline. */
export interface Memory {
  shown?: Shown;
  /** The user's answers to dialogs that have yet to open again, by origin. */
  dialogAnswers: Map<string, DialogAnswer[]>;
}

const memories = new Map<string, Memory>();

/** Undefined unless a model makes the call itself: a stored action or an outside agent is shown nothing. */
export function memoryOf(run: Run): Memory | undefined {
  const id = run.isStep ? undefined : run.messages().at(-1)?.id;
  if (id === undefined) return undefined;
  const memory = memories.get(id) ?? { dialogAnswers: new Map() };
  memories.delete(id);
  memories.set(id, memory);
  const [oldest] = memories.keys();
  if (oldest && memories.size > MAX_ANSWERS) memories.delete(oldest);
  return memory;
}

export function shownWhole(now: Look): Shown {
  const { load, url, title, covered } = now;
  return { load, url, title, [covered ? 'dialog' : 'page']: seenWhole(now) };
}
