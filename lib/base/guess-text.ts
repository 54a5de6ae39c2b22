import { decodeText, unicodeOf } from './text-file.ts';

const WESTERN = 'windows-1252';

/** The detector's names, and the browser's. Offered rarer ones too, it mistakes short texts for those. */
const ENCODINGS: Record<string, string> = {
  ...Object.fromEntries([0, 1, 2, 3, 4, 5, 6, 7].map((last) => [`cp125${last}`, `windows-125${last}`])),
  cp874: 'windows-874',
  cp866: 'ibm866',
  'koi8-r': 'koi8-r',
  'mac-roman': 'macintosh',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
  cp932: 'shift_jis',
  euc_jis_2004: 'euc-jp',
  cp949: 'euc-kr',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
};

/** A few Western accents fit several alphabets about equally, so another must lead by this much. */
const CLEAR_LEAD = { times: 2, atLeast: 0.02 };

export interface GuessedText {
  text: string;
  /** As the Encoding Standard spells it. */
  encoding: string;
  /** Another encoding fits about as well, and gives other letters. */
  doubtful?: boolean;
}

/** The text of a file in any common encoding. The detector weighs 700 KB, so the service worker must not use this. */
export async function guessText(bytes: Uint8Array): Promise<GuessedText> {
  const unicode = unicodeOf(bytes);
  const plain = decodeText(bytes);
  if (unicode && !plain.includes('\0')) return { text: plain, encoding: unicode };
  const { chardet } = await import('jschardet');
  const guesses = chardet
    .detectAll(bytes, {
      includeEncodings: Object.keys(ENCODINGS),
      compatNames: false,
      ignoreThreshold: true,
      maxBytes: bytes.length + 1,
    })
    .map(({ encoding, confidence }) => ({ encoding: ENCODINGS[encoding ?? ''], confidence }));
  const { encoding = WESTERN, confidence = 0 } = guesses[0] ?? {};
  const western = guesses.find((guess) => guess.encoding === WESTERN);
  const text = encoding === WESTERN ? plain : new TextDecoder(encoding).decode(bytes);
  const isLikely = confidence >= CLEAR_LEAD.atLeast;
  if (!western) return { text, encoding, doubtful: !isLikely };
  if (isLikely && confidence >= CLEAR_LEAD.times * western.confidence) return { text, encoding };
  return { text: plain, encoding: WESTERN, doubtful: text !== plain };
}
