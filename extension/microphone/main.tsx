import { Surface } from '../../components/view/Surface.tsx';
import { openWindowSession } from '../views/open-session.ts';
import { render } from '../views/render.ts';
import { AskForMicrophone } from './AskForMicrophone.tsx';

void render(
  <Surface session={await openWindowSession()}>
    <AskForMicrophone />
  </Surface>,
);
