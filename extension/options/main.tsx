import { Settings } from '../../components/settings/Settings.tsx';
import { commonStrings } from '../../components/strings/common.ts';
import { Surface } from '../../components/view/Surface.tsx';
import { openWindowSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';

void render(
  <Surface session={await openWindowSession()}>
    <div className="row screen-bar">
      <h1>{`${commonStrings.title} · ${commonStrings.settings}`}</h1>
    </div>
    <div className="screen-body">
      <Settings />
    </div>
  </Surface>,
);
