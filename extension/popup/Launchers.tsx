import { PanelRight, PictureInPicture2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { AllowTab } from '../../components/tools/AllowTab.tsx';
import { useSession, useSessionState } from '../../components/view/session-context.ts';
import { openOverlay } from '../views/open-overlay.ts';

const closePopup = (): void => window.close();

export function Launchers(): ReactNode {
  const session = useSession();
  const windowId = useSessionState(({ tab }) => tab.windowId);
  return (
    <div className="column actions">
      <button
        type="button"
        className="button primary"
        onClick={() => chrome.sidePanel.open({ windowId }).then(closePopup)}
      >
        <PanelRight />
        {overlayStrings.panelOpen}
      </button>
      <button type="button" className="button" onClick={() => openOverlay(session).then(closePopup)}>
        <PictureInPicture2 />
        {overlayStrings.overlayOpen}
      </button>
      <AllowTab className="button" />
    </div>
  );
}
