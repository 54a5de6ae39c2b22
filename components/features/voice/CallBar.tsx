import { Info, LoaderCircle, Mic, MicOff, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { originOf } from '../../../lib/base/site.ts';
import { MAX_LEVEL, type VoiceState } from '../../../lib/features/voice/call/protocol.ts';
import { Meter } from '../../chat/Meter.tsx';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { IconButton, LinkButton } from '../../ui/buttons.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { useStyles } from '../../ui/styles.ts';
import { useSession, useSessionState } from '../../view/session-context.ts';
import css from './CallBar.css?inline';
import { voiceStrings } from './strings.ts';

function statusText({ status, muted, microphone }: VoiceState, strings: typeof voiceStrings): string {
  if (status === 'listening' && microphone !== 'on') return strings.voiceTypeOnly;
  return status === 'listening' && muted ? strings.voiceMuted : strings[`voiceStatus_${status}`];
}

/** What a live call is doing. Its Stop is the composer's. */
export function CallBar(): ReactNode {
  useStyles(css);
  const strings = useStrings(voiceStrings);
  const session = useSession();
  const voice = useSessionState((state) => state.live);
  const here = useSessionState(({ tab }) => tab);
  if (!voice) return null;
  const { status, microphone, muted, missed, level, tab } = voice;
  const gap = status === 'reconnecting' ? strings.voiceUnheard : missed && strings.voiceMissed;
  return (
    <>
      {microphone !== 'on' && (
        <Callout tone="warning" icon={MicOff} role="alert">
          {strings[`voiceMicrophone_${microphone}`]}{' '}
          <LinkButton
            label={strings.voiceTryMicrophone}
            onClick={() => session.command('voice.openMicrophone')}
          />
        </Callout>
      )}
      {microphone === 'on' && gap && (
        <Callout tone="warning" icon={WifiOff} role="alert">
          {gap}
        </Callout>
      )}
      {(here.id !== tab.id || originOf(here.url) !== originOf(tab.url)) && (
        <Callout icon={Info}>
          {fill(strings.voiceAbout, { title: tab.title || tab.url })}{' '}
          <LinkButton
            label={strings.voiceUseTab}
            onClick={() => session.command('permissions.allowTab', { url: here.url })}
          />
        </Callout>
      )}
      <section className="row call-bar" aria-label={strings.voiceCall}>
        {status.endsWith('connecting') ? (
          <LoaderCircle className="spin" />
        ) : (
          <meter className="call-level" aria-label={strings.voiceLevel} value={level} max={MAX_LEVEL} />
        )}
        {/* A screen reader that announced "Speaking" would talk over the answer, and into the microphone. */}
        <span
          role="status"
          aria-live={status === 'speaking' ? 'off' : 'polite'}
          className="call-status truncate"
        >
          {statusText(voice, strings)}
        </span>
        <Meter />
        <IconButton
          icon={muted ? MicOff : Mic}
          label={strings.voiceMute}
          aria-pressed={muted}
          // A page that covers the overlay may not keep the user from muting, nor trick them into unmuting.
          data-harmless={muted ? undefined : ''}
          onClick={() => session.command('voice.mute', !muted)}
        />
      </section>
    </>
  );
}
