import { type ReactNode, useEffect, useState } from 'react';
import { voiceStrings as strings } from '../../components/features/voice/strings.ts';
import { Button } from '../../components/ui/buttons.tsx';
import { captureMicrophone, type Refusal } from '../../lib/features/voice/call/microphone.ts';
import type { MicrophoneAnswered } from '../features/voice/feature.ts';

async function ask(refused: (why: Refusal) => void): Promise<void> {
  const track = await captureMicrophone();
  // The call opens the microphone before this page lets go, since a permission may be for this once only.
  await chrome.runtime.sendMessage<MicrophoneAnswered>('voice.microphone');
  if (typeof track === 'string') refused(track);
  else window.close();
}

function openSiteSettings(): void {
  void chrome.tabs.create({
    url: `chrome://settings/content/siteDetails?site=${encodeURIComponent(location.origin)}`,
  });
}

export function AskForMicrophone(): ReactNode {
  const [refusal, setRefusal] = useState<Refusal>();
  useEffect(() => void ask(setRefusal), []);
  return (
    <div className="column microphone-page">
      <h1>{strings.voiceAskTitle}</h1>
      <p role="status">{refusal ? strings[`voiceMicrophone_${refusal}`] : strings.voiceAsk}</p>
      {refusal && (
        <div className="actions">
          <Button primary label={strings.voiceTryMicrophone} onClick={() => ask(setRefusal)} />
          {refusal === 'denied' && <Button label={strings.voiceSiteSettings} onClick={openSiteSettings} />}
        </div>
      )}
    </div>
  );
}
