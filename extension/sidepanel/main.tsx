import { PictureInPicture2 } from 'lucide-react';
import { ChatPanel } from '../../components/ChatPanel.tsx';
import { overlayStrings } from '../../components/strings/overlay.ts';
import { IconButton } from '../../components/ui/IconButton.tsx';
import { openOverlay } from '../views/open-overlay.ts';
import { openWindowSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';

const session = await openWindowSession();

render(
  <ChatPanel
    session={session}
    autoFocus
    actions={
      <IconButton
        icon={PictureInPicture2}
        label={overlayStrings.overlayOpen}
        onClick={() => openOverlay(session)}
      />
    }
  />,
);
