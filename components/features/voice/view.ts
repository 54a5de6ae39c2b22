import { deferred } from '../../ui/deferred.tsx';
import type { FeatureView } from '../../view/features.tsx';

const quiet = { quiet: true };
const VoiceMessage = deferred(async () => (await import('./VoiceMessage.tsx')).VoiceMessage, quiet);

export const voiceView: FeatureView = {
  name: 'voice',
  composerButton: deferred(async () => (await import('./StartVoice.tsx')).StartVoice, quiet),
  liveBar: deferred(async () => (await import('./CallBar.tsx')).CallBar, quiet),
  message: ({ voice }) => voice && VoiceMessage,
};
