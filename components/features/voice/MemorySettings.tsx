import { type ReactNode, useState } from 'react';
import { memoryOf } from '../../../lib/features/voice/memory.ts';
import { OTHER_SHELF } from '../../../lib/store/history/shelf.ts';
import { useStrings } from '../../strings/use-strings.ts';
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
        <button type="button" className="chip" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? strings.voiceMemoryHide : strings.voiceMemoryView}
        </button>
        <button type="button" className="chip" onClick={() => session.command('history.startNew')}>
          {strings.voiceMemoryClear}
        </button>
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
