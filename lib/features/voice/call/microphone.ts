import type { VoiceState } from './protocol.ts';

export type Refusal = Exclude<VoiceState['microphone'], 'on'>;

/** The microphone's track, or why there is none. */
export async function captureMicrophone(): Promise<MediaStreamTrack | Refusal> {
  try {
    const stream = await navigator.mediaDevices.getUserMedia({
      audio: { echoCancellation: true, noiseSuppression: true, autoGainControl: true },
    });
    return stream.getAudioTracks()[0] ?? 'missing';
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== 'NotAllowedError') return 'missing';
    // A prompt that was dismissed, or could not be shown, gives the same error as a refusal.
    const permission = await navigator.permissions.query({ name: 'microphone' }).catch(() => undefined);
    return permission?.state === 'prompt' ? 'unasked' : 'denied';
  }
}
