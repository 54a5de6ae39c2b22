import type { Consequence } from '../../../page/consequence.ts';
import type { FramePath } from '../../../page/frames.ts';
import type { Point } from '../../../page/geometry.ts';
import type { Sighting } from '../../../page/locate/sight.ts';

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
}

export interface Inspection extends Intent {
  /** Opaque. A run that is given it refuses with `target_changed` unless it would still do the same. */
  handle: string;
  sighting?: Sighting;
}

export interface PrimitiveCall {
  name: string;
  args: unknown;
  handle?: string;
  /** Has `inspect` also say how to find the target again, and what the page is like. */
  sighted?: boolean;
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
  /** Checks, scrolls and focuses as `run` would, but leaves the input itself to the debugger. */
  ready(call: PrimitiveCall, signal: AbortSignal): Promise<Reply<{ points: Point[] }>>;
  /** Whether real input at this point would reach the page, and not Sidelong's own interface. */
  isClear(point: Point): Promise<boolean>;
  /** Where the content of the frame at `path` starts in this document's viewport. */
  frameOrigin(path: FramePath): Promise<Point>;
  /** What a declarative WebMCP tool would do with these fields. Empty if the tool is no form. */
  inspectToolForm(name: string, fields: string[]): Promise<Pick<Intent, 'destination' | 'consequence'>>;
}
