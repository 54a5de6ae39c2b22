import * as z from 'zod/mini';
import { modelChoiceSchema } from './model-choice.ts';

export const SETTINGS_VERSION = 1;

/** Every field has a default, so stored settings hold only what the user changed. */
export const settingsShape = {
  model: z.optional(modelChoiceSchema),
  /** The last choice made with each provider, so that the user can switch back. */
  connections: z._default(z.array(modelChoiceSchema), []),
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  /** Origins, each of which stands for its whole domain. */
  neverRead: z._default(z.array(z.string()), []),
};

/** A feature adds the fields of its `settings` here. */
export interface Settings extends z.infer<z.ZodMiniObject<typeof settingsShape>> {}

export type Theme = Settings['theme'];
