import { ChatPanel } from '../../components/ChatPanel.tsx';
import { permissionStrings } from '../../components/strings/permissions.ts';
import { guardAgainstCover } from '../views/cover-guard.ts';
import { openSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';
import { OpenPanelButton } from './OpenPanelButton.tsx';

const params = new URLSearchParams(location.hash.slice(1));
const session = openSession({ overlayToken: params.get('token') ?? '' });
const notice = { code: 'overlay_covered', message: permissionStrings.overlayCovered };
guardAgainstCover((covered) => (covered ? session.notify(notice) : session.dismiss(notice)));

void render(
  <ChatPanel session={session} autoFocus={params.get('focus') === 'true'} actions={<OpenPanelButton />} />,
);
