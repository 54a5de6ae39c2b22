import type * as z from 'zod/mini';
import type { TurnHooks } from '../agent/turn.ts';
import type { Conversation } from '../chat/transcript.ts';
import type { ToolHooks } from '../tools/services.ts';

export type ConversationTest = (each: { conversationId: string; shelf: string }) => boolean;

/** One value that plugs into the host. `components/features` has a view of the same name. */
export interface Feature extends ToolHooks, TurnHooks {
  name: string;
  /** While this is false, the host acts as if the feature were not on its list. */
  enabled?(): boolean;
  /** A module whose export `send` views reach as `<name>.send`. It loads when it is first used. */
  commands?(): Promise<object>;
  /** Drops what it holds of the conversations that were deleted, or were private and have ended. */
  forget?(matches: ConversationTest): Promise<void>;
  /** Such a deletion was undone. */
  restored?(conversation: Conversation): Promise<void>;
  /** Its fields in the stored settings. */
  settings?: z.core.$ZodShape;
}

/** Each feature adds its own type here, under its name. That types `host.feature()` and the commands. */
// biome-ignore lint/suspicious/noEmptyInterface: features add to it
export interface Features {}

export interface FeatureWith<Commands extends object> extends Feature {
  commands(): Promise<Commands>;
}
