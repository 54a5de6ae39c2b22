import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { chardet } from 'jschardet';

/** Offered more, the detector mistakes short Western texts for other alphabets. */
const includeEncodings = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

/** As the Encoding Standard spells it. A byte order mark overrules it. */
export function encodingOf(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  return (encoding ?? 'utf-8').toLowerCase().replace('-sig', '').replace('16-', '16');
}

/** A saved file's text. The detector is large, so the widget must reach this only through `import()`. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, encodingOf(bytes));
}
