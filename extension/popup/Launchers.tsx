import { PanelRight, PictureInPicture2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { AllowTab } from '../../components/tools/AllowTab.tsx';
import { Button } from '../../components/ui/buttons.tsx';
import { useSession, useSessionState } from '../../components/view/session-context.ts';
import { openOverlay } from '../views/open-overlay.ts';

const closePopup = (): void => window.close();

export function Launchers(): ReactNode {
  const session = useSession();
  const windowId = useSessionState(({ tab }) => tab.windowId);
  return (
    <div className="column actions">
      <Button
        primary
        icon={PanelRight}
        label={overlayStrings.panelOpen}
        onClick={() => chrome.sidePanel.open({ windowId }).then(closePopup)}
      />
      <Button
        icon={PictureInPicture2}
        label={overlayStrings.overlayOpen}
        onClick={() => openOverlay(session).then(closePopup)}
      />
      <AllowTab className="button" />
    </div>
  );
}
