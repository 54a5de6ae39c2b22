import { attempt } from '../../../lib/base/failure.ts';
import type { Line, VoiceAccess } from '../../../lib/features/voice/call/protocol.ts';
import { deskOf, resumeCall } from '../../../lib/features/voice/calls.ts';
import type { Host } from '../../../lib/host/host.ts';
import { showLive } from '../../chrome/badge.ts';
import { callOffscreen } from '../../chrome/offscreen.ts';
import { showView } from '../../chrome/overlay.ts';
import { isExtensionPage } from '../../chrome/senders.ts';
import type { DeskCall, MicrophoneAnswered } from '../../voice-messages.ts';

const line: Line = {
  start: (callId) => callOffscreen('voice', 'start', callId),
  state: (callId) => callOffscreen('voice', 'state', callId),
  say: (typed) => callOffscreen('voice', 'say', typed),
  mute: (muted) => callOffscreen('voice', 'mute', muted),
  openMicrophone: (ask) => callOffscreen('voice', 'openMicrophone', ask),
  stop: () => callOffscreen('voice', 'stop'),
};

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

export function chromeVoice(host: Host): VoiceAccess {
  return {
    line,
    focusedWindow,
    showLive,
    askForMicrophone,
    showQuestion: (about) => showView(host, about),
  };
}

function work(
  host: Host,
  message: DeskCall | MicrophoneAnswered | undefined,
  from = '',
): (() => unknown) | undefined {
  if (message?.type === 'voice.desk' && from === chrome.runtime.getURL('offscreen/index.html')) {
    return () => Reflect.apply(deskOf(host, message.callId)[message.method], undefined, message.args);
  }
  return message?.type === 'voice.microphone' ? () => line.openMicrophone(false) : undefined;
}

/** Picks up a call that outlived the last worker, and answers the document that holds it. */
export function serveVoice(host: Host): void {
  void resumeCall(host);
  chrome.runtime.onMessage.addListener((message, sender, respond) => {
    const job = isExtensionPage(sender) && work(host, message, sender.url);
    if (job) void attempt(job).then(respond);
    return Boolean(job);
  });
}
