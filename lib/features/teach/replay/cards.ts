import * as z from 'zod/mini';
import { oncePer } from '../../../base/once-per.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Host } from '../../../host/host.ts';
import { targetSchema } from '../../../page/locate/target.ts';
import { lessonSchema, lessonStepsSchema } from '../lesson/lesson.ts';
import { listSchema, pickedSchema, type RecorderMode, skippedSchema } from '../recorder/protocol.ts';
import { TEACH_TOPIC } from './topic.ts';

const recordingSchema = z.object({
  origin: z.string(),
  description: z.string(),
  steps: lessonStepsSchema,
  /** What the next click picks, in place of being recorded. */
  pointing: z.optional(z.enum(['list', 'next', 'output'])),
  /** What was done that cannot be a step. */
  skipped: z.optional(z.array(skippedSchema)),
  /** The tab in which it began, while it goes on in one that the page opened. */
  opener: z.optional(z.number()),
  /** The next page to load was reached by the steps so far. */
  leaving: z.boolean(),
  /** The page's text just before the latest click or key. */
  shown: z.optional(z.string()),
});

const repairSchema = z.object({
  origin: z.string(),
  action: z.string(),
  stepId: z.string(),
  /** Why the step stopped, in plain words. */
  cause: z.string(),
  pointing: z.boolean(),
  /** The step reads a list, so the repair needs `list` and not `found`. */
  ofList: z.boolean(),
  found: z.optional(targetSchema),
  list: z.optional(listSchema),
});

/** What is under way beside one tab. It is in session storage, since the worker sleeps while the user thinks. */
const cardsSchema = z.object({
  recording: z.optional(recordingSchema),
  review: z.optional(
    z.object({
      id: z.string(),
      origin: z.string(),
      lesson: lessonSchema,
      skipped: z.optional(z.array(skippedSchema)),
    }),
  ),
  repair: z.optional(repairSchema),
  /** The action whose form is open. */
  chosen: z.optional(z.string()),
  /** It is open because it has just been saved. */
  saved: z.optional(z.boolean()),
  /** The id of the table that shows. */
  sheet: z.optional(z.string()),
  /** The other tab of a recording that spans two. */
  partner: z.optional(z.object({ id: z.number(), origin: z.string() })),
  /** Another feature has asked the user to point at something, and gets it here. */
  picking: z.optional(z.object({ origin: z.string(), picked: z.optional(pickedSchema) })),
});

export type Recording = z.infer<typeof recordingSchema>;
export type Repair = z.infer<typeof repairSchema>;
export type Cards = z.infer<typeof cardsSchema>;

type TabId = Pick<Tab, 'id'>;

const PREFIX = 'teach:';
const keyOf = ({ id }: TabId): string => PREFIX + id;
const parse = (stored: unknown): Cards => cardsSchema.safeParse(stored).data ?? {};

export async function readCards(host: Host, tab: TabId): Promise<Cards> {
  return parse((await host.sessionStore.get([keyOf(tab)]))[0]);
}

const pendingUpdates = oncePer((_: Host) => ({ count: 0 }));

/** Each key that is typed is a change, so those that come while views are being updated share the next update. */
async function updateViews(host: Host): Promise<void> {
  const pending = pendingUpdates(host);
  if (pending.count++) return;
  while (pending.count) {
    const { count } = pending;
    await host.changed(TEACH_TOPIC);
    pending.count -= count;
  }
}

/** Sets the parts that `change` returns, and tells the views. */
export async function changeCards(host: Host, tab: TabId, change: (cards: Cards) => Cards): Promise<void> {
  const key = keyOf(tab);
  await host.sessionStore.update([key], ([stored]) => {
    const cards = parse(stored);
    return { [key]: { ...cards, ...change(cards) } };
  });
  void updateViews(host);
}

export async function anyCards(host: Host): Promise<boolean> {
  return (await host.sessionStore.keys(PREFIX)).length > 0;
}

export function clearCards(host: Host, tab: TabId): Promise<void> {
  return host.sessionStore.remove([keyOf(tab)]);
}

/** What the page's recorder should be doing. On any other origin than the one allowed, nothing. */
export function modeOf({ recording, repair, picking, partner }: Cards, origin: string): RecorderMode {
  if (picking?.origin === origin && !picking.picked) return 'point';
  if (repair?.pointing && repair.origin === origin) return 'point';
  if (!recording) return partner?.origin === origin ? 'record' : 'off';
  if (recording.origin !== origin) return 'off';
  return recording.pointing ? 'point' : 'record';
}
