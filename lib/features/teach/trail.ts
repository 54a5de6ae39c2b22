import * as z from 'zod/mini';
import { listOf } from '../../base/json.ts';
import type { Message } from '../../chat/transcript.ts';
import type { Host } from '../../host/host.ts';
import { scratchKey } from '../../store/scratch.ts';
import type { Caller } from '../../tools/caller.ts';
import type { Sight } from '../../tools/tool.ts';
import { type Gesture, gestureSchema } from './recorder/protocol.ts';

const NAME = 'trail';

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

function gestureOf({ primitive, args, target, checked, text = '' }: Sight): Gesture | undefined {
  const modifiers = listOf(args.modifiers);
  if (primitive === 'keyboard.press') return { kind: 'key', target, key: [...modifiers, args.key].join('+') };
  if (!target) return undefined;
  if (primitive === 'text.insert' || primitive === 'text.type') return { kind: 'type', target, value: text };
  if (primitive === 'select.choose' && !args.options)
    return { kind: 'choose', target, value: text, options: [] };
  const kind = args.count === 2 ? 'double_click' : POINTING[primitive];
  if (!kind || Number(args.count) > 2 || modifiers.length || (args.button ?? 'left') !== 'left')
    return undefined;
  return kind === 'click' && checked !== undefined ? { kind, target, checked: !checked } : { kind, target };
}

/** What the agent did for the conversation's last answer. Only the latest such run is kept. */
export async function trailOf(host: Host, messages: Message[]): Promise<{ marks: Mark[]; shown?: string }> {
  const keys = await host.sessionStore.keys(scratchKey(NAME));
  const trail = trailSchema.safeParse((await host.sessionStore.get(keys))[0]).data;
  return trail && trail.answerId === messages.at(-1)?.id ? trail : { marks: [] };
}

/** Notes a primitive that worked, by what was seen just before it. */
export async function leaveMark(
  host: Host,
  caller: Pick<Caller, 'id' | 'signal' | 'messages'>,
  url: string,
  sight: Sight,
): Promise<void> {
  const messages = caller.messages();
  const answer = messages.at(-1);
  if (answer?.role !== 'assistant') return;
  const { primitive, args, keepsText, state, load, shown } = sight;
  const mark: Mark = {
    gesture: gestureOf(sight),
    primitive,
    adds: keepsText && args.mode !== 'replace',
    url,
    state,
    load,
    part: answer.parts.findLastIndex((part) => part.type === 'tool' && part.result) + 1,
  };
  const marks = [...(await trailOf(host, messages)).marks, mark];
  const key = scratchKey(NAME, caller.id);
  const others = (await host.sessionStore.keys(scratchKey(NAME))).filter((each) => each !== key);
  await host.sessionStore.remove(others);
  if (!caller.signal.aborted) await host.sessionStore.set({ [key]: { answerId: answer.id, marks, shown } });
}
