import { SidelongError } from '../failure.ts';
import { formatPath, isObject, type JsonPath } from '../json.ts';
import { isCardNumber } from './fields.ts';
import { kindOfKey, type SecretKind } from './names.ts';

const PASSWORD = 'a password';
const COOKIE = 'a cookie';
const TOKEN = 'a token or API key';
const STORAGE = 'session storage';
const PAYMENT = 'payment data';
const PRIVATE_KEY = 'a private key';

const KINDS: Record<SecretKind, string> = {
  password: PASSWORD,
  cookie: COOKIE,
  token: TOKEN,
  storage: STORAGE,
  card: PAYMENT,
  bank: PAYMENT,
  privateKey: PRIVATE_KEY,
};

// Every repeat is bounded or ends its pattern, so that checking takes linear time.
const TEXTS: [RegExp, string][] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY/, PRIVATE_KEY],
  [
    /\bpass(?:word|wd|phrase|code)["']? ?[:=] ?["']?(?!required\b|optional\b|none\b)[^\s"'<{*•[]{4}/i,
    PASSWORD,
  ],
  [/\bpass(?:word|phrase|code) (?:for \S{1,60} )?(?:is|was) (?:["'“]\S|\S{0,40}[\d!@#$%^&*]\S)/i, PASSWORD],
  [/:\/\/[^\s/:@]{1,100}:[^\s/@]{1,100}@/, PASSWORD],
  [/\bcookie["']? ?[:=] ?["']?[\w.-]{1,60}=\S|\b(?:session_?id|jsessionid|phpsessid)=[\w%-]{8}/i, COOKIE],
  [/\b(?:session|local) ?storage["']? ?[:=] ?[{[]/i, STORAGE],
  [
    /\b(?:sk-(?=[\w-]{0,40}[A-Z\d]{2})[\w-]{20}|[sr]k_(?:live|test)_\w{12}|gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{20}|xox[abprs]-[\w-]{10}|AKIA[A-Z\d]{16}|AIza[\w-]{35}|AQ\.[\w-]{40}|ya29\.[\w-]{20})/,
    TOKEN,
  ],
  [/\beyJ[\w-]{8,2000}\.eyJ[\w-]{4}|\bBearer (?=\S{0,40}\d)[\w.~+/-]{16}/, TOKEN],
  [
    /(?:\b|_)(?:token|secret|api[_ -]?key)["']?(?: ?[:=] ?| is )["']?(?=[\w.~+/%-]{0,40}\d)[\w.~+/%-]{12}/i,
    TOKEN,
  ],
  [/\b(?:cv[vc]2?|security code) ?[:=]? ?\d{3,4}\b|\bIBAN:? ?[A-Z]{2}\d\d ?[A-Z\d]{4}/i, PAYMENT],
];

/** Digits that stand alone. In an address they are an id, and one id in ten passes a card's checksum. */
const DIGITS = /(?<![\w/=.:#-])\d(?:[ -]?\d){13,18}(?![\w/])/g;

function inText(text: string): string | undefined {
  const kind = TEXTS.find(([pattern]) => pattern.test(text))?.[1];
  return kind ?? (text.match(DIGITS)?.some(isCardNumber) ? PAYMENT : undefined);
}

/** A schema that describes a password, or an expression that will yield one, holds none. */
function holdsData(value: unknown): boolean {
  if (typeof value === 'string') return value.trim() !== '' && !value.startsWith('{%');
  if (isObject(value))
    return !('type' in value || 'selector' in value) && Object.values(value).some(holdsData);
  return Array.isArray(value) ? value.some(holdsData) : typeof value === 'number';
}

function byName(name: unknown, value: unknown): string | undefined {
  const kind = typeof name === 'string' && holdsData(value) ? kindOfKey(name) : undefined;
  return kind && KINDS[kind];
}

function* secretsIn(value: unknown, path: JsonPath): Generator<[string | undefined, JsonPath]> {
  if (typeof value === 'string') yield [inText(value), path];
  if (Array.isArray(value)) for (const [i, item] of value.entries()) yield* secretsIn(item, [...path, i]);
  if (!isObject(value)) return;
  yield [byName(value.name ?? value.label ?? value.key ?? value.title, value.value), path];
  for (const [name, part] of Object.entries(value)) {
    yield [inText(name), path];
    yield [byName(name, part), [...path, name]];
    yield* secretsIn(part, [...path, name]);
  }
}

/** Refuses what must never be written to a workspace. The error says what and where, but not the value. */
export function assertNoSecrets(value: unknown): void {
  for (const [kind, path] of secretsIn(value, [])) {
    if (!kind) continue;
    throw new SidelongError(
      'secret_refused',
      `Not saved: ${formatPath(path) || 'the text'} looks like ${kind}. A workspace is plain files that get committed and shared, so it never holds secrets.`,
    );
  }
}

export function holdsSecret(text: string): boolean {
  return inText(text) !== undefined;
}

export function isSecretName(name: string): boolean {
  return kindOfKey(name) !== undefined;
}

/** What follows a match and is still part of the secret. A pattern recognizes only its start. */
const RESTS: Record<string, string> = {
  [PRIVATE_KEY]: '[^]*',
  [STORAGE]: '.*',
  [COOKIE]: '.*',
  [PASSWORD]: '.*',
};

const MASKS = TEXTS.map(
  ([{ source, flags }, kind]) => new RegExp(`(?:${source})${RESTS[kind] ?? '\\S*'}`, `${flags}g`),
);

/** Removes secrets that are known, also as JSON quotes them. */
export function maskKnown(text: string, secrets: string[], mask: string): string {
  return (
    secrets
      // A local server's key may be a word such as "none".
      .filter(({ length }) => length >= 8)
      .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
      // One secret may hold another, and would be left in part if that went first.
      .sort((a, b) => b.length - a.length)
      .reduce((rest, secret) => rest.replaceAll(secret, mask), text)
  );
}

export function maskSecrets(text: string, mask: string): string {
  return MASKS.reduce((rest, pattern) => rest.replace(pattern, mask), text).replace(DIGITS, (digits) =>
    isCardNumber(digits) ? mask : digits,
  );
}
