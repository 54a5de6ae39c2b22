import * as z from 'zod/mini';

export const THINKING_LEVELS = ['off', 'low', 'medium', 'high'] as const;
export type ThinkingLevel = (typeof THINKING_LEVELS)[number];
export const MIN_CONTEXT_TOKENS = 512;

/** The model that the user picked, as Settings stores it. */
export const modelChoiceSchema = z.object({
  /** A row of the provider table, `custom`, or `custom:<id>` for a further custom endpoint. */
  provider: z._default(z.string(), 'custom'),
  id: z.string(),
  /** Replaces the provider's own. A custom endpoint needs one. */
  baseUrl: z.optional(z.string()),
  /** For a key that belongs to no one workspace of Anthropic's. */
  workspace: z.optional(z.string()),
  thinking: z.optional(z.enum(THINKING_LEVELS)),
  /** Replaces the context size that the provider or the catalog reports. */
  contextTokens: z.optional(z.number().check(z.minimum(MIN_CONTEXT_TOKENS))),
});

export type ModelChoice = z.infer<typeof modelChoiceSchema>;
