// Chrome's Translator API, which only a document has.
import { sleep } from '../../base/async.ts';
import { attempt } from '../../base/failure.ts';

interface Pair {
  sourceLanguage: string;
  targetLanguage: string;
}

interface BuiltIn {
  translate(text: string): Promise<string>;
  destroy(): void;
}

declare global {
  var Translator:
    | {
        availability(pair: Pair): Promise<string>;
        create(
          options: Pair & { signal?: AbortSignal; monitor?(target: EventTarget): void },
        ): Promise<BuiltIn>;
      }
    | undefined;
}

/** A browser that cannot fetch a language pack may never say so. */
const SILENCE_MS = 4000;

let isHopeless = false;

const tagOf = (tag: string): string => (/^zh-(?:TW|HK|Hant)/i.test(tag) ? 'zh-Hant' : tag.replace(/-.*/, ''));
const pairOf = (from: string, to: string): Pair => ({
  sourceLanguage: tagOf(from),
  targetLanguage: tagOf(to),
});

async function availabilityOf(pair: Pair): Promise<string | undefined> {
  const silence = sleep(SILENCE_MS).then(() => undefined);
  return Promise.race([globalThis.Translator?.availability(pair).catch(() => undefined), silence]);
}

/** Undefined unless the languages are on this device. */
export async function translateOnDevice(
  texts: string[],
  from: string,
  to: string,
): Promise<string[] | undefined> {
  const pair = pairOf(from, to);
  if (pair.sourceLanguage === pair.targetLanguage || (await availabilityOf(pair)) !== 'available')
    return undefined;
  const translator = await Translator?.create(pair);
  return (
    translator &&
    Promise.all(texts.map((text) => translator.translate(text))).finally(() => translator.destroy())
  );
}

/** Chrome downloads languages only soon after a click. It never throws, since a model may do the work instead. */
export async function download(from: string, to: string, onProgress: (share: number) => void): Promise<void> {
  const pair = pairOf(from, to);
  if (isHopeless || !/^download/.test((await availabilityOf(pair)) ?? '')) return;
  onProgress(0);
  const stop = new AbortController();
  const giveUp = setTimeout(() => stop.abort(), SILENCE_MS);
  const monitor = (target: EventTarget): void =>
    target.addEventListener('downloadprogress', (event) => {
      const share = Number(Reflect.get(event, 'loaded'));
      if (share > 0) clearTimeout(giveUp);
      onProgress(share);
    });
  await attempt(async () => (await Translator?.create({ ...pair, signal: stop.signal, monitor }))?.destroy());
  isHopeless = stop.signal.aborted;
}
