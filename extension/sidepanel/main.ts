import { openWindowSession } from '../views/open-session.ts';

// Chrome shows a panel only once its scripts have run, so the chat loads afterwards, while the worker wakes.
const [session, { showPanel }] = await Promise.all([openWindowSession(), import('./panel.tsx')]);
showPanel(session);
