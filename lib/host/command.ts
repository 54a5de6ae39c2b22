import type * as z from 'zod/mini';
import type { Tab } from '../base/tabs.ts';
import { validate } from '../base/validate.ts';
import type { Host } from './host.ts';
import type { Thread } from './thread.ts';

/** Where the view that sent a command stands. */
export interface CommandContext {
  host: Host;
  tab: Tab;
  thread: Thread;
}

export type Command<Input, Output> = (input: Input, context: CommandContext) => Promise<Output>;

/** Something a view can ask of the host. The input is checked first; the output must be JSON. */
export function command<Schema extends z.ZodMiniType, Output>(
  schema: Schema,
  run: (input: z.output<Schema>, context: CommandContext) => Output | Promise<Output>,
): Command<z.input<Schema>, Output> {
  return async (input, context) => run(validate(schema, input, 'request') as z.output<Schema>, context);
}
