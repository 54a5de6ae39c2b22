import { voice } from '../../lib/features/voice/feature.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

export function pageVoice(host: Host, { options, onChange }: WidgetContext): Feature {
  onChange(
    ({ voiceEndpoint }) => Boolean(voiceEndpoint),
    () => void host.changed('settings'),
  );
  return {
    ...voice(async () => (await import('./voice-access.ts')).voiceAccess(host, options())),
    enabled: () => Boolean(options().voiceEndpoint || host.live),
  };
}
