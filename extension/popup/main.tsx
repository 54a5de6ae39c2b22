import { Surface } from '../../components/Surface.tsx';
import { Settings } from '../../components/settings/Settings.tsx';
import { openWindowSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';
import { Launchers } from './Launchers.tsx';

render(
  <Surface session={await openWindowSession()}>
    <Launchers />
    <div className="screen-body">
      <Settings />
    </div>
  </Surface>,
);
