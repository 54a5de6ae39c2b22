import { type FormEvent, type ReactNode, useState } from 'react';
import { toFailure } from '../../lib/common/failure.ts';
import { useSession, useSessionState } from '../session-context.ts';
import { modelStrings } from '../strings/models.ts';
import { useStrings } from '../strings/use-strings.ts';
import { useHostQuery } from '../use-host-query.ts';
import { Section } from './Section.tsx';

export function ModelSettings(): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const saved = useSessionState(({ model }) => model);
  const [baseUrl, setBaseUrl] = useState(saved?.baseUrl ?? '');
  const [id, setId] = useState(saved?.id ?? '');
  const [key, setKey] = useState<string>();
  const [status, setStatus] = useState('');
  const { data: hasKey } = useHostQuery('settings', 'models.hasKey', { provider: 'custom' });
  const candidate = { choice: { provider: 'custom', baseUrl: baseUrl.trim(), id: id.trim() }, key };

  async function test(): Promise<void> {
    setStatus(strings.modelTesting);
    setStatus((await session.request('models.test', candidate).catch(toFailure)).message);
  }

  async function save(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (await session.command('models.choose', candidate)) setStatus(strings.modelSaved);
  }

  return (
    <Section title={strings.modelSection}>
      <form className="settings-fields" onSubmit={save}>
        <label className="field">
          {strings.modelBaseUrl}
          <input required value={baseUrl} onChange={({ target }) => setBaseUrl(target.value)} />
        </label>
        <label className="field">
          {strings.modelKey}
          <input
            type="password"
            autoComplete="off"
            placeholder={hasKey ? strings.modelKeySaved : ''}
            value={key ?? ''}
            onChange={({ target }) => setKey(target.value)}
          />
        </label>
        <label className="field">
          {strings.modelId}
          <input required value={id} onChange={({ target }) => setId(target.value)} />
        </label>
        <div className="actions">
          <button type="submit" className="button primary">
            {strings.modelSave}
          </button>
          <button type="button" className="button" onClick={test}>
            {strings.modelTest}
          </button>
        </div>
        <p role="status">{status}</p>
      </form>
    </Section>
  );
}
