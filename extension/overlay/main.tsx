import { ChatPanel } from '../../components/ChatPanel.tsx';
import { openSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';
import { guardAgainstCover } from './cover-guard.ts';
import { OpenPanelButton } from './OpenPanelButton.tsx';

const params = new URLSearchParams(location.hash.slice(1));
const session = openSession({ overlayToken: params.get('token') ?? '' });
guardAgainstCover(session);

render(
  <ChatPanel session={session} autoFocus={params.get('focus') === 'true'} actions={<OpenPanelButton />} />,
);
