import type { KeyboardEventHandler, ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Session } from '../../lib/host/store.ts';
import type { Theme } from '../../lib/store/settings.ts';
import { useStyles } from '../ui/styles.ts';
import themeCss from '../ui/theme.css?inline';
import { Slot } from './features.tsx';
import { Notices } from './Notices.tsx';
import css from './Surface.css?inline';
import { SessionContext } from './session-context.ts';

interface SurfaceProps {
  session: Session;
  /** Used unless the user chose one. */
  theme?: Theme;
  onKeyDown?: KeyboardEventHandler;
  children: ReactNode;
}

/** The root of any Sidelong view. It waits for the first snapshot, so stored choices never arrive late. */
export function Surface({ session, theme = 'system', onKeyDown, children }: SurfaceProps): ReactNode {
  useStyles(themeCss);
  useStyles(css);

  const chosen = useStore(session.store, ({ state }) => state?.theme);
  const troubled = useStore(session.store, ({ notices }) => notices.length > 0);
  if (!chosen && !troubled) return null;
  return (
    <SessionContext value={session}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears keys that its controls left alone */}
      <div
        onKeyDown={onKeyDown}
        className="sidelong surface"
        data-theme={chosen && chosen !== 'system' ? chosen : theme}
      >
        <Notices />
        {chosen && children}
        {chosen && <Slot name="footer" />}
      </div>
    </SessionContext>
  );
}
