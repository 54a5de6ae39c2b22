import * as z from 'zod/mini';
import type { Feature } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { standingInstructions } from './wishes.ts';

export const MAX_INSTRUCTION_CHARS = 10_000;

const wishes = {
  instructions: z.optional(z.string().check(z.maxLength(MAX_INSTRUCTION_CHARS))),
  /** A language tag, such as `de`. */
  language: z.optional(z.string().check(z.regex(/^[a-z]{2,3}(?:-[A-Za-z]{2,4})?$/))),
};

/** `sites` is by origin. */
const settings = { ...wishes, sites: z.optional(z.record(z.string(), z.object(wishes))) };

declare module '../../store/settings.ts' {
  interface Settings extends z.infer<z.ZodMiniObject<typeof settings>> {}
}

/** Standing instructions and an answer language, for all sites and for one. */
export function preferences(host: Host): Feature {
  return { name: 'preferences', settings, instructionsFor: ({ url }) => standingInstructions(host, url) };
}
