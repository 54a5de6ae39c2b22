import { view as voiceView } from '../../../components/features/voice/view.ts';
import { deferred } from '../../../components/ui/deferred.tsx';

const Section = deferred(
  async () => (await import('../../../components/features/voice/VoiceSettings.tsx')).VoiceSettings,
);

export const view = { ...voiceView, settings: { order: 10, Section } };
