import { type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { BareField } from '../../ui/fields.tsx';
import { pressedKey } from '../../ui/keys.ts';
import { Section } from '../../ui/Section.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { voiceStrings } from './strings.ts';

export function KeySettings(): ReactNode {
  const strings = useStrings(voiceStrings);
  const session = useSession();
  const { data: saved } = useHostQuery('settings', 'voice.hasKey');
  const [key, setKey] = useState('');

  async function save(): Promise<void> {
    if (await session.command('voice.saveKey', key)) setKey('');
  }

  return (
    <Section title={strings.voiceKeyTitle} prominent>
      <p className="muted">{strings.voiceKeyAbout}</p>
      <BareField
        type="password"
        autoComplete="off"
        label={strings.voiceKeyTitle}
        placeholder={saved ? strings.voiceKeyReplace : 'sk-…'}
        value={key}
        onChange={setKey}
        onKeyDown={(event) => pressedKey(event) === 'Enter' && key.trim() && save()}
      />
      <div className="actions">
        <Chip primary label={strings.voiceKeySave} disabled={!key.trim()} onClick={save} />
        <Chip
          label={strings.voiceKeyDelete}
          disabled={!saved}
          onClick={() => session.command('voice.saveKey', '')}
        />
      </div>
      <p className="muted" role="status">
        {saved !== undefined && (saved ? strings.voiceKeySaved : strings.voiceKeyMissing)}
      </p>
    </Section>
  );
}
