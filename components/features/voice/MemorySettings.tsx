import { type ReactNode, useState } from 'react';
import { memoryOf } from '../../../lib/features/voice/memory.ts';
import { OTHER_SHELF } from '../../../lib/store/history/shelf.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Chip } from '../../ui/buttons.tsx';
import { Section } from '../../ui/Section.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import css from './MemorySettings.css?inline';
import { voiceStrings } from './strings.ts';

export function MemorySettings(): ReactNode {
  useStyles(css);
  const strings = useStrings(voiceStrings);
  const session = useSession();
  const besideSite = useSessionState(({ conversation }) => conversation.shelf !== OTHER_SHELF);
  const [open, setOpen] = useState(false);
  return (
    <Section title={strings.voiceMemoryTitle}>
      <p className="muted">
        {strings.voiceMemoryAbout} {strings.voiceMemoryClearHint}
      </p>
      {!besideSite && <p className="muted">{strings.voiceMemoryNoSite}</p>}
      <div className="actions">
        <Chip
          label={open ? strings.voiceMemoryHide : strings.voiceMemoryView}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
        <Chip label={strings.voiceMemoryClear} onClick={() => session.command('history.startNew')} />
      </div>
      {open && <Memory />}
    </Section>
  );
}

function Memory(): ReactNode {
  const strings = useStrings(voiceStrings);
  const memory = memoryOf(useSessionState(({ conversation }) => conversation.messages));
  return memory ? <pre className="voice-memory">{memory}</pre> : <p>{strings.voiceMemoryEmpty}</p>;
}
