import { isObject } from '../base/json.ts';
import { isSecretName, maskKnown, maskSecrets } from '../base/secrets/data.ts';

const REDACTED = '[redacted]';
const MAX_CHARS = 2000;
/** A secret that straddles the cut must still be recognized. */
const LOOKAHEAD_CHARS = 2500;
const MAX_DEPTH = 8;
const DATA_URL = /data:[\w/+.-]{1,60};base64,[\w+/=]*/g;

function redactText(text: string, keys: string[]): string {
  const withoutKeys = maskKnown(text, keys, REDACTED);
  const start = withoutKeys.replace(DATA_URL, '[image]').slice(0, MAX_CHARS + LOOKAHEAD_CHARS);
  return maskSecrets(start, REDACTED);
}

/** A copy of about `MAX_CHARS` at most, with no images and no secrets. */
export function redact(whole: unknown, keys: string[]): unknown {
  let room = MAX_CHARS;

  function copyText(text: string): string {
    const clean = redactText(text, keys);
    const kept = clean.slice(0, Math.max(room, 0)).toWellFormed();
    room -= kept.length;
    return kept.length < clean.length ? `${kept}…` : kept;
  }

  function copy(value: unknown, depth: number): unknown {
    room -= 8;
    if (typeof value === 'string') return copyText(value);
    if (typeof value !== 'object' || value === null) return value;
    if (depth > MAX_DEPTH) return '…';
    const list = Array.isArray(value);
    // As in `{ name: "password", value: … }`.
    const label = isObject(value) ? (value.name ?? value.label ?? value.key) : undefined;
    const entries: [string, unknown][] = [];
    for (const [name, part] of Object.entries(value)) {
      if (room <= 0) {
        entries.push(['…', '…']);
        break;
      }
      const secret = isSecretName(name === 'value' && typeof label === 'string' ? label : name);
      entries.push([list ? name : copyText(name), copy(secret ? REDACTED : part, depth + 1)]);
    }
    return list ? entries.map(([, part]) => part) : Object.fromEntries(entries);
  }

  return copy(whole, 0);
}
