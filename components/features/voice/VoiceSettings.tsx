import type { ReactNode } from 'react';
import { MODELS, VOICES, type VoiceOptions, voiceOptions } from '../../../lib/features/voice/options.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Select, type SelectProps } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { KeySettings } from './KeySettings.tsx';
import { MemorySettings } from './MemorySettings.tsx';
import { voiceStrings } from './strings.ts';

const SILENCES_MS = [200, 350, 500, 800, 1200, 2000];
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

export function VoiceSettings(): ReactNode {
  return (
    <>
      <KeySettings />
      <CallSettings />
      <MemorySettings />
    </>
  );
}

function CallSettings(): ReactNode {
  const strings = useStrings(voiceStrings);
  const session = useSession();
  const { data: settings } = useHostQuery('settings', 'settings.read');
  if (!settings) return null;
  const options = voiceOptions(settings);

  /** A stored value that is not on the list, such as a newer model, stays on offer. */
  function choice<Name extends keyof VoiceOptions>(
    name: Name,
    values: VoiceOptions[Name][],
  ): Omit<SelectProps<VoiceOptions[Name]>, 'label'> {
    return {
      value: options[name],
      values: [...new Set([...values, options[name]])],
      onChange: (value) => void session.command('voice.configure', { [name]: value }),
    };
  }

  return (
    <>
      <Section title={strings.voiceTitle}>
        <Select label={strings.voiceVoice} {...choice('voice', VOICES)} />
        <Select label={strings.voiceModel} {...choice('model', MODELS)} />
        <p className="muted">{strings.voiceNextCall}</p>
      </Section>
      <Section title={strings.voiceTurnTitle}>
        <Select
          label={strings.voiceTurn}
          nameOf={(kind) => strings[`voiceTurn_${kind}`]}
          {...choice('turnDetection', ['semantic_vad', 'server_vad'])}
        />
        {options.turnDetection === 'semantic_vad' ? (
          <Select
            label={strings.voiceEagerness}
            nameOf={(level) => strings[`voiceEagerness_${level}`]}
            {...choice('eagerness', ['auto', 'low', 'medium', 'high'])}
          />
        ) : (
          <>
            <Select
              label={strings.voiceSilence}
              nameOf={(ms) => fill(strings.voiceSilenceMs, { ms })}
              {...choice('silenceMs', SILENCES_MS)}
            />
            <Select label={strings.voiceThreshold} {...choice('threshold', THRESHOLDS)} />
            <p className="muted">{strings.voiceThresholdHint}</p>
          </>
        )}
        <p className="muted">{strings.voiceNextCall}</p>
      </Section>
    </>
  );
}
