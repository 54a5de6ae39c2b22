import * as z from 'zod/mini';
/** The defaults are in `options.ts`, which loads on first use. */
export const voiceSchema = z.object({
  baseUrl: z.optional(z.string()),
  model: z.optional(z.string()),
  voice: z.optional(z.string()),
  turnDetection: z.optional(z.enum(['semantic_vad', 'server_vad'])),
  eagerness: z.optional(z.enum(['auto', 'low', 'medium', 'high'])),
  threshold: z.optional(z.number()),
  silenceMs: z.optional(z.number()),
});
