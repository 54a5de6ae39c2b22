import { type KeyboardEventHandler, type ReactNode, useState } from 'react';
import type { Session } from '../lib/host/store.ts';
import type { Theme } from '../lib/store/settings.ts';
import { ChatScreen } from './chat/ChatScreen.tsx';
import { commonStrings } from './strings/common.ts';
import { useStrings } from './strings/use-strings.ts';
import { deferred } from './ui/deferred.tsx';
import { useFeatures } from './view/features.tsx';
import { NavigationContext, type ScreenName } from './view/navigation.ts';
import { type PanelOptions, PanelOptionsContext } from './view/panel-options.ts';
import { Screen } from './view/Screen.tsx';
import { Surface } from './view/Surface.tsx';

const History = deferred(async () => (await import('./history/History.tsx')).History);
const ModelScreen = deferred(async () => (await import('./models/ModelScreen.tsx')).ModelScreen);
const Settings = deferred(async () => (await import('./settings/Settings.tsx')).Settings);

export interface ChatPanelProps extends PanelOptions {
  session: Session;
  theme?: Theme;
  onKeyDown?: KeyboardEventHandler;
  /** Mounted together with the chat. */
  children?: ReactNode;
}

function FeatureScreen({ name }: { name: ScreenName }): ReactNode {
  const Shown = useFeatures().find(({ screens }) => screens?.[name])?.screens?.[name];
  return Shown && <Shown />;
}

/** The one chat, which the side panel, the overlay and the widget all mount. */
export function ChatPanel({ session, theme, onKeyDown, children, ...options }: ChatPanelProps): ReactNode {
  const strings = useStrings(commonStrings);
  const [screen, setScreen] = useState<ScreenName>('chat');
  return (
    <Surface session={session} theme={theme} onKeyDown={onKeyDown}>
      <PanelOptionsContext value={options}>
        <NavigationContext value={setScreen}>
          <ChatScreen hidden={screen !== 'chat'} />
          {screen === 'history' && (
            <Screen title={strings.history}>
              <History />
            </Screen>
          )}
          <FeatureScreen name={screen} />
          {screen === 'models' && (
            <Screen title={strings.models}>
              <ModelScreen />
            </Screen>
          )}
          {screen === 'settings' && (
            <Screen title={strings.settings}>
              <Settings />
            </Screen>
          )}
          {children}
        </NavigationContext>
      </PanelOptionsContext>
    </Surface>
  );
}
