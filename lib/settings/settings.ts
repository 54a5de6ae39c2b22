import * as z from 'zod/mini';
import { modelChoiceSchema } from '../models/choice.ts';

export const SETTINGS_VERSION = 1;

/** Every field has a default, so stored settings hold only what the user changed. */
export const settingsSchema = z.object({
  model: z.optional(modelChoiceSchema),
  /** The last choice made with each provider, so that the user can switch back. */
  connections: z._default(z.array(modelChoiceSchema), []),
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  toolbarOpens: z._default(z.enum(['panel', 'popup']), 'panel'),
  /** Origins whose pages are never read. */
  neverRead: z._default(z.array(z.string()), []),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Theme = Settings['theme'];
