import { Settings } from '../../components/settings/Settings.tsx';
import { SectionsStartOpen } from '../../components/ui/Section.tsx';
import { Surface } from '../../components/view/Surface.tsx';
import { openWindowSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';
import { Launchers } from './Launchers.tsx';

const inTab = Boolean(await chrome.tabs.getCurrent());
// Only a popup needs to be given a size.
document.body.classList.toggle('popup-page', !inTab);

void render(
  <Surface session={await openWindowSession()}>
    <Launchers />
    <div className="screen-body">
      <SectionsStartOpen value={inTab}>
        <Settings />
      </SectionsStartOpen>
    </div>
  </Surface>,
);
