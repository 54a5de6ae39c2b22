import { asWords, mentions, type SecretKind } from './names.ts';

/** What markup alone says about a form field. */
interface FieldTraits {
  attribute(name: string): string | null | undefined;
  labels: string[];
  value: string;
}

/** Inputs of these types hold nothing that a user typed, whatever they are called ("Show password"). */
const VALUELESS = /^(?:button|checkbox|file|image|radio|reset|submit)$/;
const NEVER_NAMED_SECRET = /^(?:email|search|url)$/;
const SECRET_AUTOCOMPLETE = /\b(?:cc-|(?:current|new)-password|one-time-code)/i;
/** A longer label is a sentence that merely mentions a password. */
const MAX_LABEL_CHARS = 48;

export function isCardNumber(value: string): boolean {
  const digits = value.replace(/[ -]/g, '');
  if (!/^[2-6]\d{13,18}$/.test(digits)) return false;
  const luhn = [...digits].reverse().reduce((sum, digit, index) => {
    const weighted = Number(digit) * (index % 2 ? 2 : 1);
    return sum + (weighted > 9 ? weighted - 9 : weighted);
  }, 0);
  return luhn % 10 === 0;
}

/** Sites reveal passwords by changing `type`, and few mark card fields, so names and labels count too. */
export function secretKind({ attribute, labels, value }: FieldTraits): SecretKind | undefined {
  const type = attribute('type')?.toLowerCase() ?? '';
  if (type === 'password') return 'password';
  if (VALUELESS.test(type)) return undefined;
  const declared = SECRET_AUTOCOMPLETE.exec(attribute('autocomplete') ?? '')?.[0].toLowerCase();
  if (declared) return declared === 'cc-' ? 'card' : 'password';
  if (type !== 'hidden' && isCardNumber(value)) return 'card';
  if (NEVER_NAMED_SECRET.test(type)) return undefined;

  const names = [...['name', 'id', 'placeholder', 'aria-label'].map(attribute), ...labels]
    .map((name) => asWords(name ?? ''))
    .filter((name) => name.length <= MAX_LABEL_CHARS);
  if (names.some((name) => mentions('card', name))) return 'card';
  return names.some((name) => mentions('password', name)) ? 'password' : undefined;
}
