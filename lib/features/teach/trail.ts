import * as z from 'zod/mini';
import { listOf } from '../../base/json.ts';
import type { Host } from '../../host/host.ts';
import type { Thread } from '../../host/thread.ts';
import type { ToolContext } from '../../tools/tool.ts';
import type { Inspection, Value } from '../acting/primitives/protocol.ts';
import { type Gesture, gestureSchema } from './recorder/protocol.ts';

const KEY = 'teach-trail';

const markSchema = z.object({
  /** Absent for something that an action cannot repeat, such as a drag. */
  gesture: z.optional(gestureSchema),
  primitive: z.string(),
  /** Typing here would have added to the field's text. */
  adds: z.optional(z.boolean()),
  url: z.string(),
  state: z.number(),
  load: z.number(),
  /** Its place among the parts of the answer. */
  part: z.number(),
});

const trailSchema = z.object({
  answerId: z.string(),
  marks: z.array(markSchema),
  /** The page's text just before the last mark. */
  shown: z.optional(z.string()),
});

/** Something that the agent did with a primitive, and the page as it was just before. */
export type Mark = z.infer<typeof markSchema>;

const POINTING: Record<string, 'click' | 'double_click' | 'hover' | undefined> = {
  'pointer.click': 'click',
  'pointer.double_click': 'double_click',
  'pointer.move': 'hover',
};

function gestureOf(primitive: string, args: Value, { sighting, text = '' }: Inspection): Gesture | undefined {
  const target = sighting?.target;
  const modifiers = listOf(args.modifiers);
  if (primitive === 'keyboard.press') return { kind: 'key', target, key: [...modifiers, args.key].join('+') };
  if (!sighting || !target) return undefined;
  if (primitive === 'text.insert' || primitive === 'text.type') return { kind: 'type', target, value: text };
  if (primitive === 'select.choose' && !args.options)
    return { kind: 'choose', target, value: text, options: [] };
  const kind = POINTING[primitive];
  if (!kind || modifiers.length || (args.button ?? 'left') !== 'left') return undefined;
  return kind === 'click' && sighting.checked !== undefined
    ? { kind, target, checked: !sighting.checked }
    : { kind, target };
}

/** What the agent did for the conversation's last answer. Only the latest such run is kept. */
export async function trailOf(host: Host, thread: Thread): Promise<{ marks: Mark[]; shown?: string }> {
  const trail = trailSchema.safeParse((await host.platform.sessionStore.get([KEY]))[0]).data;
  return trail && trail.answerId === thread.state.conversation.messages.at(-1)?.id ? trail : { marks: [] };
}

/** Notes a primitive that worked, while the page can still say what its target was. */
export async function leaveMark(
  { host, thread }: ToolContext,
  call: { name: string; args: Value; url: string },
  inspection: Inspection,
): Promise<void> {
  const answer = thread.state.conversation.messages.at(-1);
  if (!inspection.sighting || answer?.role !== 'assistant') return;
  const mark: Mark = {
    gesture: gestureOf(call.name, call.args, inspection),
    primitive: call.name,
    adds: inspection.sighting.keepsText && call.args.mode !== 'replace',
    url: call.url,
    state: inspection.sighting.state,
    load: inspection.sighting.load,
    part: answer.parts.findLastIndex((part) => part.type === 'tool' && part.result) + 1,
  };
  const marks = [...(await trailOf(host, thread)).marks, mark];
  await host.platform.sessionStore.set({
    [KEY]: { answerId: answer.id, marks, shown: inspection.sighting.shown },
  });
}
