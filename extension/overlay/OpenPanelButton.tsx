import { PanelRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { IconButton } from '../../components/ui/buttons.tsx';
import { useSessionState } from '../../components/view/session-context.ts';

/** The way out when a page covers the overlay: no page can cover the panel. */
export function OpenPanelButton(): ReactNode {
  const windowId = useSessionState(({ tab }) => tab.windowId);
  return (
    <IconButton
      icon={PanelRight}
      label={overlayStrings.panelOpen}
      onClick={() => chrome.sidePanel.open({ windowId })}
    />
  );
}
