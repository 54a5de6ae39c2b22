import type { Settings } from '../../store/settings.ts';

export type VoiceOptions = Required<NonNullable<Settings['voice']>>;

/** Takes over when the service has shut the default model down. */
export const SUCCESSOR_MODEL = 'gpt-realtime-2.1';

export const DEFAULT_OPTIONS: VoiceOptions = {
  baseUrl: 'https://api.openai.com/v1',
  model: 'gpt-realtime-2',
  voice: 'marin',
  turnDetection: 'semantic_vad',
  eagerness: 'auto',
  threshold: 0.5,
  silenceMs: 500,
};

export const MODELS = [DEFAULT_OPTIONS.model, SUCCESSOR_MODEL, 'gpt-realtime-2.1-mini'];

export const VOICES = [
  'marin',
  'cedar',
  'alloy',
  'ash',
  'ballad',
  'coral',
  'echo',
  'sage',
  'shimmer',
  'verse',
];

export function voiceOptions({ voice }: Settings): VoiceOptions {
  return { ...DEFAULT_OPTIONS, ...voice };
}
