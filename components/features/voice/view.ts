import { deferredQuietly } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

const VoiceMessage = deferredQuietly(async () => (await import('./VoiceMessage.tsx')).VoiceMessage);

export const view: FeatureView = {
  name: 'voice',
  composerButton: deferredQuietly(async () => (await import('./StartVoice.tsx')).StartVoice),
  liveBar: deferredQuietly(async () => (await import('./CallBar.tsx')).CallBar),
  message: ({ voice }) => voice && VoiceMessage,
};
