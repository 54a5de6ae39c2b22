import { Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { deferred } from '../../ui/deferred.tsx';
import { siteStrings } from './strings.ts';

const ActionPicker = deferred(async () => (await import('./ActionPicker.tsx')).ActionPicker);

/** The way to a site's stored actions. It shows without loading a map. */
export function SiteActions(): ReactNode {
  const strings = useStrings(siteStrings);

  const [picker, setPicker] = useState<'unused' | 'open' | 'closed'>('unused');
  return picker === 'open' ? (
    <ActionPicker onClose={() => setPicker('closed')} />
  ) : (
    <Chip
      icon={Zap}
      label={strings.siteActions}
      onClick={() => setPicker('open')}
      // Focus returns to where the picker was opened.
      autoFocus={picker === 'closed'}
      onBlur={() => setPicker((now) => (now === 'closed' ? 'unused' : now))}
    />
  );
}
