import { PictureInPicture2 } from 'lucide-react';
import { ChatPanel } from '../../components/ChatPanel.tsx';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { IconButton } from '../../components/ui/buttons.tsx';
import type { Session } from '../../lib/host/store.ts';
import { openOverlay } from '../views/open-overlay.ts';
import { render } from '../views/render.ts';
import { TakeOverEarlyBox } from './TakeOverEarlyBox.tsx';

export function showPanel(session: Session): void {
  const toOverlay = (
    <IconButton
      icon={PictureInPicture2}
      label={overlayStrings.overlayOpen}
      onClick={() => openOverlay(session)}
    />
  );
  void render(
    <ChatPanel session={session} autoFocus actions={toOverlay}>
      <TakeOverEarlyBox />
    </ChatPanel>,
  );
}
