import { type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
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
      <div className="field">
        <input
          type="password"
          autoComplete="off"
          aria-label={strings.voiceKeyTitle}
          placeholder={saved ? strings.voiceKeyReplace : 'sk-…'}
          value={key}
          onChange={({ target }) => setKey(target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && key.trim() && save()}
        />
      </div>
      <div className="actions">
        <button type="button" className="chip primary" disabled={!key.trim()} onClick={save}>
          {strings.voiceKeySave}
        </button>
        <button
          type="button"
          className="chip"
          disabled={!saved}
          onClick={() => session.command('voice.saveKey', '')}
        >
          {strings.voiceKeyDelete}
        </button>
      </div>
      <p className="muted" role="status">
        {saved !== undefined && (saved ? strings.voiceKeySaved : strings.voiceKeyMissing)}
      </p>
    </Section>
  );
}
