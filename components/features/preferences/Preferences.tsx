import { type ReactNode, useState } from 'react';
import { httpUrl } from '../../../lib/base/url.ts';
import { MAX_INSTRUCTION_CHARS } from '../../../lib/features/preferences/feature.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Select, TextArea } from '../../ui/fields.tsx';
import { Section } from '../../ui/Section.tsx';
import { useSession, useSessionState } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { LanguageSelect } from './LanguageSelect.tsx';
import { preferenceStrings } from './strings.ts';

interface Wishes {
  instructions?: string;
  language?: string;
}

/** Each key is stored as it is typed, since a panel can close at any moment. */
function Fields({
  stored,
  none,
  onChange,
}: {
  stored: Wishes;
  none: string;
  onChange(wishes: Wishes): void;
}): ReactNode {
  const strings = useStrings(preferenceStrings);
  const [wishes, setWishes] = useState({ instructions: stored.instructions, language: stored.language });
  function change(part: Wishes): void {
    setWishes({ ...wishes, ...part });
    onChange({ ...wishes, ...part });
  }
  return (
    <>
      <TextArea
        label={strings.wishesText}
        placeholder={strings.wishesExample}
        rows={3}
        dir="auto"
        maxLength={MAX_INSTRUCTION_CHARS}
        value={wishes.instructions ?? ''}
        onChange={(text) => change({ instructions: text || undefined })}
      />
      <LanguageSelect
        label={strings.wishesLanguage}
        none={none}
        value={wishes.language ?? ''}
        onChange={(tag) => change({ language: tag || undefined })}
      />
    </>
  );
}

export function Preferences(): ReactNode {
  const strings = useStrings(preferenceStrings);
  const session = useSession();
  const here = useSessionState(({ tab }) => httpUrl(tab.url)?.origin);
  const { data: settings } = useHostQuery('settings', 'settings.read');
  const [site, setSite] = useState('');
  if (!settings) return null;
  const { [site]: own = {}, ...others } = settings.sites ?? {};

  function save({ instructions, language }: Wishes): void {
    const sites = instructions || language ? { ...others, [site]: { instructions, language } } : others;
    void session.command(
      'settings.update',
      site ? { sites } : { instructions: instructions ?? null, language: language ?? null },
    );
  }

  return (
    <Section title={strings.wishesTitle}>
      <Select<string>
        label={strings.wishesFor}
        value={site}
        values={[...new Set(['', here ?? '', site, ...Object.keys(others)])]}
        nameOf={(origin) =>
          origin
            ? fill(strings.wishesOnSite, { site: httpUrl(origin)?.host ?? origin })
            : strings.wishesEverywhere
        }
        onChange={setSite}
      />
      <Fields
        key={site}
        stored={site ? own : settings}
        none={site ? strings.wishesAsEverywhere : strings.wishesAnyLanguage}
        onChange={save}
      />
    </Section>
  );
}
