import { SidelongError } from '../../lib/base/failure.ts';

const VOICES_WAIT_MS = 1500;
/** Scripts that name their language well enough to choose a voice. Kana come before the Han they mix with. */
const SCRIPTS: [RegExp, string][] = [
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/gu, 'ja'],
  [/\p{sc=Hangul}/gu, 'ko'],
  [/\p{sc=Han}/gu, 'zh'],
  [/\p{sc=Arabic}/gu, 'ar'],
  [/\p{sc=Hebrew}/gu, 'he'],
  [/\p{sc=Cyrillic}/gu, 'ru'],
  [/\p{sc=Greek}/gu, 'el'],
  [/\p{sc=Devanagari}/gu, 'hi'],
  [/\p{sc=Thai}/gu, 'th'],
];

let current: AbortController | undefined;

/** Resolves when the reading ends, is aborted, or gives way to another. */
export async function readAloud(text: string, reading: AbortController): Promise<void> {
  current?.abort();
  current = reading;
  const { signal } = reading;
  const voice = chooseVoice(await installedVoices(), text);
  if (!voice) throw new SidelongError('no_voice', 'This device has no voice installed to read with.');

  const silence = (): void => speechSynthesis.cancel();
  signal.addEventListener('abort', silence);
  // A sentence at a time, since engines cut long utterances short.
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: 'sentence' }).segment(text)) {
    if (signal.aborted) break;
    if (segment.trim()) await say(segment, voice);
  }
  signal.removeEventListener('abort', silence);
}

/** Chrome's network voices would send the text to Google. */
async function installedVoices(): Promise<SpeechSynthesisVoice[]> {
  if (!globalThis.speechSynthesis) return [];
  if (!speechSynthesis.getVoices().length) {
    await new Promise((resolve) => {
      speechSynthesis.addEventListener('voiceschanged', resolve, { once: true });
      setTimeout(resolve, VOICES_WAIT_MS);
    });
  }
  return speechSynthesis.getVoices().filter(({ localService }) => localService);
}

function chooseVoice(voices: SpeechSynthesisVoice[], text: string): SpeechSynthesisVoice | undefined {
  const script = SCRIPTS.find(([letters]) => (text.match(letters)?.length ?? 0) > text.length / 5)?.[1];
  const language = script ?? navigator.language.slice(0, 2);
  const speakers = voices.filter(({ lang }) => lang.startsWith(language));
  const candidates = speakers.length ? speakers : voices;
  return candidates.find((voice) => voice.default) ?? candidates[0];
}

function say(sentence: string, voice: SpeechSynthesisVoice): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const utterance = new SpeechSynthesisUtterance(sentence);
    utterance.voice = voice;
    utterance.onend = resolve;
    utterance.onerror = ({ error }) => {
      if (error === 'canceled' || error === 'interrupted') resolve(error);
      else reject(new SidelongError('no_voice', `The voice could not read this (${error}).`));
    };
    speechSynthesis.speak(utterance);
  });
}
