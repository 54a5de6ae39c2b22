import * as z from 'zod/mini';
import type { Features } from '../../host/feature.ts';
import type { VoiceAccess, VoiceState } from './call/protocol.ts';
import { voiceSchema } from './options-schema.ts';

const settings = { voice: z.optional(voiceSchema) };

declare module '../../host/feature.ts' {
  interface Features {
    voice: FeatureWith<typeof import('./commands.ts')> & { access(): Promise<VoiceAccess> };
  }
}

declare module '../../store/settings.ts' {
  interface Settings extends z.infer<z.ZodMiniObject<typeof settings>> {}
}

declare module '../../chat/state.ts' {
  interface LiveState extends VoiceState {}
}

/** Calls on a Realtime API. */
export function voice(access: () => Promise<VoiceAccess>): Features['voice'] {
  return { name: 'voice', access, settings, commands: () => import('./commands.ts') };
}
