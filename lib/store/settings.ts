import * as z from 'zod/mini';
import { modelChoiceSchema } from '../models/choice.ts';

export const SETTINGS_VERSION = 1;

/** Its defaults are in `lib/voice`, which loads on first use. */
export const voiceSchema = z.object({
  baseUrl: z.optional(z.string()),
  model: z.optional(z.string()),
  voice: z.optional(z.string()),
  turnDetection: z.optional(z.enum(['semantic_vad', 'server_vad'])),
  eagerness: z.optional(z.enum(['auto', 'low', 'medium', 'high'])),
  threshold: z.optional(z.number()),
  silenceMs: z.optional(z.number()),
});

/** Every field has a default, so stored settings hold only what the user changed. */
export const settingsSchema = z.object({
  model: z.optional(modelChoiceSchema),
  /** The last choice made with each provider, so that the user can switch back. */
  connections: z._default(z.array(modelChoiceSchema), []),
  theme: z._default(z.enum(['system', 'light', 'dark']), 'system'),
  toolbarOpens: z._default(z.enum(['panel', 'popup']), 'panel'),
  /** Origins whose pages are never read. */
  neverRead: z._default(z.array(z.string()), []),
  voice: z.optional(voiceSchema),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Theme = Settings['theme'];
