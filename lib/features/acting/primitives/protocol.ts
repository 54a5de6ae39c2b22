import * as z from 'zod/mini';
import type { Consequence } from '../../../page/consequence.ts';
import type { FramePath } from '../../../page/frames.ts';
import type { Point } from '../../../page/geometry.ts';
import type { Sighting } from '../../../page/locate/sight.ts';
import type { Sight } from '../../../tools/tool.ts';
import type { Upload } from './upload.ts';

/** Where a link, a form or a fetch would go. */
export interface Destination {
  url: string;
  method: 'GET' | 'POST';
  /** A form's fields, one `name=value` a line. Password and card fields are left out. */
  text: string;
}

/** What a call would do. All of it comes from the page, so it is untrusted text. */
export interface Intent {
  /** The origin of the frame that the call reaches. */
  origin: string;
  target?: { role: string; name: string };
  /** What would be typed, pasted or chosen. */
  text?: string;
  destination?: Destination;
  consequence?: Consequence;
  /** The call takes what is on the system clipboard, which may come from anywhere. */
  readsClipboard?: true;
  /** The names of the attached files that it would hand to the page. */
  files?: string[];
}

export interface Inspection extends Intent {
  /** Opaque. A run that is given it refuses with `target_changed` unless it would still do the same. */
  handle: string;
  sighting?: Sighting;
}

/** One of the small steps that `form.fill` took. */
export type Step = Sight;

/** What happened during an action that the outline does not show. */
export const happeningsSchema = z.object({
  /** Another for each page load. */
  load: z.number(),
  dialogs: z.array(z.object({ kind: z.string(), message: z.string(), accepted: z.boolean() })),
  /** The fields for which the browser refused to submit a form, each with its reason. */
  invalid: z.array(z.string()),
  /** The address of a new tab that the browser may have blocked. */
  popup: z.optional(z.string()),
  download: z.optional(z.string()),
  /** The page has asked for another. */
  leaving: z.optional(z.boolean()),
  /** It made a request, or its text changed. */
  didMore: z.optional(z.boolean()),
});

export type Happenings = z.infer<typeof happeningsSchema>;

/** The user's OK to a dialog with this message, and for a prompt, the text. */
export interface DialogAnswer {
  kind: string;
  message: string;
  text: string;
}

export interface PrimitiveCall {
  name: string;
  args: unknown;
  handle?: string;
  /** Has `inspect` also say how to find the target again, and what the page is like. */
  sighted?: boolean;
  /** The files that the inspection named. */
  files?: Upload[];
  /** Has `run` add `happened` to its value. With `lingers`, the watch goes on until `settle`. */
  watch?: { answers: DialogAnswer[]; lingers: boolean };
}

export type Value = Record<string, unknown>;

/** The call belongs to a frame of another origin. These arguments are as that frame counts them. */
export interface Handoff {
  path: FramePath;
  args: unknown;
}

export type Reply<T> = { done: T; origin: string } | { handoff: Handoff };

/** The primitives of one document and its same-origin frames. Only plain data goes in and out. */
export interface PagePrimitives {
  /** Has no effect on the page, not even scrolling. */
  inspect(call: PrimitiveCall): Promise<Reply<Inspection>>;
  run(call: PrimitiveCall, signal: AbortSignal): Promise<Reply<Value>>;
  /** Waits until the page is at rest. Gives all that has happened since the last action began. */
  settle(signal: AbortSignal): Promise<Happenings>;
  /** Checks, scrolls and focuses as `run` would, but leaves the input itself to the debugger. */
  ready(call: PrimitiveCall, signal: AbortSignal): Promise<Reply<{ points: Point[] }>>;
  /** Whether real input at this point would reach the page, and not Sidelong's own interface. */
  isClear(point: Point): Promise<boolean>;
  /** Where the content of the frame at `path` starts in this document's viewport. */
  frameOrigin(path: FramePath): Promise<Point>;
  /** What a declarative WebMCP tool would do with these fields. Empty if the tool is no form. */
  inspectToolForm(name: string, fields: string[]): Promise<Pick<Intent, 'destination' | 'consequence'>>;
}
