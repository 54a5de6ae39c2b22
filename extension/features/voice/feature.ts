import { type CallAnswer, type CallRequest, serve } from '../../../lib/base/calls.ts';
import { attempt } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import type { CallControls } from '../../../lib/features/voice/call/protocol.ts';
import { voice } from '../../../lib/features/voice/feature.ts';
import { resumeCall } from '../../../lib/features/voice/resume.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { showLive } from '../../chrome/badge.ts';
import { offscreen } from '../../chrome/offscreen.ts';
import { showView } from '../../chrome/overlay.ts';
import { isExtensionPage } from '../../chrome/senders.ts';
import { offerService } from '../../chrome/services.ts';

const controls = offscreen<CallControls>('voice');

/** From the page that asks for the microphone, once the user has answered. */
export type MicrophoneAnswered = 'voice.microphone';

/** What the document that holds a call asks of the worker. */
export interface VoiceService {
  ask(callId: string, request: CallRequest): Promise<CallAnswer | undefined>;
}

async function focusedWindow(): Promise<number | undefined> {
  return (await chrome.windows.getLastFocused()).id;
}

/** Chrome shows its prompt only in a tab. */
async function askForMicrophone(): Promise<void> {
  const url = chrome.runtime.getURL('microphone/index.html');
  const [open] = await chrome.runtime.getContexts({ documentUrls: [url] });
  if (open) await chrome.tabs.remove(open.tabId);
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  // With an opener, closing it brings the user back to where they were.
  await chrome.tabs.create({
    url,
    ...(front && !front.incognito && { windowId: front.windowId, openerTabId: front.id }),
  });
}

/** Also picks up a call that outlived the last worker. */
export function chromeVoice(host: Host): Feature {
  void resumeCall(host);
  const service: VoiceService = {
    ask: (callId, request) =>
      serve(async () => (await import('../../../lib/features/voice/calls.ts')).callHostOf(host, callId))(
        request,
      ),
  };
  offerService('voice-host', 'offscreen/index.html', () => service);
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    if (message !== 'voice.microphone' || !isExtensionPage(sender)) return false;
    void attempt(() => controls.openMicrophone(false)).then(respond);
    return true;
  });
  const showQuestion = (about: Tab): Promise<void> => showView(host, about);
  return voice(async () => ({ controls, focusedWindow, showLive, askForMicrophone, showQuestion }));
}
