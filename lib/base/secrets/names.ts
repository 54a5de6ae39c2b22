// The one vocabulary for what is secret by its name: a form's field, a key of some data, a parameter of a URL.

export type SecretKind = 'password' | 'card' | 'bank' | 'token' | 'cookie' | 'storage' | 'privateKey';

/** Over lower-case words. The first that matches gives the kind. */
const NAMES: [SecretKind, RegExp][] = [
  ['privateKey', /\b(?:private ?key|seed phrase)\b/g],
  ['token', /\b(?:token|secret|api ?key|secret (?:access )?key|authorization|jwt|[cx]srf|bearer)\b/g],
  [
    'cookie',
    /^(?:(?:set|session|auth|document|browser) )?cookies?\b|\b(?:session ?id|jsessionid|phpsessid)\b/g,
  ],
  ['storage', /\b(?:session|local) ?storage\b/g],
  ['bank', /\b(?:iban|routing number|bank account(?: number)?)\b/g],
  [
    'card',
    /\b(?:(?:card|cc) ?(?:number|num|no|code|verification|exp\w*)|(?:credit|debit) ?card|cv[vc]\d?|csc|security code|exp(?:iry|iration)? ?(?:month|year)|mm ?\/ ?yy(?:yy)?)\b|kartennummer|prüfnummer|numéro de (?:la )?carte|cryptogramme|número d[eo] (?:la )?(?:tarjeta|cartão)|numero (?:della |di )?carta|kaartnummer|numer karty|kortnummer|kart numarası|номер карты|カード番号|セキュリティコード|卡号|卡號|카드 ?번호|رقم البطاقة/g,
  ],
  [
    'password',
    /\b(?:pass ?(?:word|wd|code|phrase)[s\d]?|pwd?|t?otp|recovery codes?|pin(?! ?code)|(?:api|app|client) secret|secret (?:key|token))\b|^(?:pass\d?|secret)$|passwort|kennwort|mot de passe|contraseña|\bsenha\b|wachtwoord|hasło|lösenord|şifre|пароль|パスワード|暗証番号|密码|密碼|비밀번호|كلمة (?:المرور|السر)|पासवर्ड/g,
  ],
];

export function asWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\s_.[\]-]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** Whether a label speaks of that kind anywhere, as in "Password again". */
export function mentions(kind: SecretKind, words: string): boolean {
  return NAMES.some(([each, pattern]) => each === kind && words.search(pattern) >= 0);
}

/** The kind that a key of some data ends in. `password_hint` holds no password. */
export function kindOfKey(key: string): SecretKind | undefined {
  const words = asWords(key);
  return NAMES.find(([, pattern]) =>
    [...words.matchAll(pattern)].some(({ index, 0: found }) => index + found.length === words.length),
  )?.[0];
}

/** Servers abbreviate these, and hiding one too many costs little. */
export function isSecretParameter(name: string): boolean {
  return kindOfKey(name) !== undefined || /key|token|secret|auth|pass|sig/i.test(name);
}
