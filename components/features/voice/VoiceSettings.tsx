import type { ReactNode } from 'react';
import { MODELS, VOICES, type VoiceOptions, voiceOptions } from '../../../lib/features/voice/options.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Section } from '../../ui/Section.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { KeySettings } from './KeySettings.tsx';
import { MemorySettings } from './MemorySettings.tsx';
import { voiceStrings } from './strings.ts';

const SILENCES_MS = [200, 350, 500, 800, 1200, 2000];
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  values: Value[];
  name?(value: Value): string;
  onChange(value: Value): void;
}

/** A stored value that is not on the list, such as a newer model, stays on offer. */
function Choice<Value extends string | number>({
  label,
  value,
  values,
  name = String,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  const offered = [...new Set([...values, value])];
  return (
    <label className="field">
      {label}
      <select value={value} onChange={({ target }) => onChange(offered[target.selectedIndex] ?? value)}>
        {offered.map((each) => (
          <option key={each} value={each}>
            {name(each)}
          </option>
        ))}
      </select>
    </label>
  );
}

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

  function field<Name extends keyof VoiceOptions>(
    name: Name,
  ): Pick<ChoiceProps<VoiceOptions[Name]>, 'value' | 'onChange'> {
    return {
      value: options[name],
      onChange: (value) => void session.command('voice.configure', { [name]: value }),
    };
  }

  return (
    <>
      <Section title={strings.voiceTitle}>
        <Choice label={strings.voiceVoice} values={VOICES} {...field('voice')} />
        <Choice label={strings.voiceModel} values={MODELS} {...field('model')} />
        <p className="muted">{strings.voiceNextCall}</p>
      </Section>
      <Section title={strings.voiceTurnTitle}>
        <Choice
          label={strings.voiceTurn}
          values={['semantic_vad', 'server_vad']}
          name={(kind) => strings[`voiceTurn_${kind}`]}
          {...field('turnDetection')}
        />
        {options.turnDetection === 'semantic_vad' ? (
          <Choice
            label={strings.voiceEagerness}
            values={['auto', 'low', 'medium', 'high']}
            name={(level) => strings[`voiceEagerness_${level}`]}
            {...field('eagerness')}
          />
        ) : (
          <>
            <Choice
              label={strings.voiceSilence}
              values={SILENCES_MS}
              name={(ms) => fill(strings.voiceSilenceMs, { ms })}
              {...field('silenceMs')}
            />
            <Choice label={strings.voiceThreshold} values={THRESHOLDS} {...field('threshold')} />
            <p className="muted">{strings.voiceThresholdHint}</p>
          </>
        )}
        <p className="muted">{strings.voiceNextCall}</p>
      </Section>
    </>
  );
}
