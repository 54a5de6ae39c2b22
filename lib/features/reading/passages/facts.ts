// The numbers and names in a sentence, which are what a model most often gets wrong, and what code can check.
import { functionWords } from '../../../base/search/function-words.ts';
import { words } from '../../../base/search/terms.ts';

const NUMBER = /\p{Nd}+(?:[.,٫٬'’]\p{Nd}+|[ \u00a0\u202f]\p{Nd}{3}(?!\p{Nd}))*/gu;
const SCALES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  万: 1e4,
  m: 1e6,
  million: 1e6,
  亿: 1e8,
  bn: 1e9,
  billion: 1e9,
};
const SCALE = /^ ?(?:[万亿]|(?:thousand|[mb]illion|bn|k|m)\b)/i;
/** Each list counts from one. */
const COUNTING = [
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty',
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth',
  'january february march april may june july august september october november december',
  'eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf',
  '一 二 三 四 五 六 七 八 九 十',
].map((list) => list.split(' '));

const CAPITALIZED = /(?<![\p{L}\p{N}])\p{Lu}[\p{L}\p{M}]+/gu;
/** Chinese spells foreign names with a small set of characters, and Japanese in katakana. */
const SPELLED_OUT =
  /\p{sc=Han}[·•]\p{sc=Han}{2}|[阿埃艾爱安昂奥巴班邦贝本比彼伯博布查达戴丹德登迪蒂顿多厄恩尔菲芬费弗福夫盖冈戈哥格根圭哈汉赫亨胡华霍基吉加贾杰金卡凯坎康柯科克肯库奎拉莱兰朗劳勒雷里利莉林卢鲁伦罗洛马玛麦迈曼梅门蒙米密摩莫默姆穆纳娜奈内尼涅纽努诺欧帕潘佩皮珀普奇乔切琼瑞萨塞桑瑟森沙莎圣施什史斯丝松苏索塔泰坦汤特提图托瓦威韦维温沃乌西希锡夏辛逊雅亚耶伊因尤约泽扎詹兹佐]{2,}|[ァ-ー]{3,}/gu;
/** These of them also make ordinary words, so two are not yet a name. */
const EVERYDAY = /[本比多因基加西金图史施科安里提查门密特利克达约维温地]/;
const GERMAN_ARTICLE = String.raw`(?<!\p{L})(?:d(?:er|ie|as|e[nms])|[kms]?ein\w*|ihr\w*|dies\w+|jede\w*|welche\w*|viel\w*|[iav]o?m|zu[mr]|beim|\d+)(?: \p{Ll}+e[nmrs]?)?`;

/** A German common noun has a capital too. An article shows it, here or elsewhere on the page, or its build. */
function isGermanNoun(word: string, before: string, around: string): boolean {
  return (
    /.{12}|(?:ung|heit|keit|schaft|tion|tät|[^i]e|[^i]en|ern)$/.test(word) ||
    new RegExp(`(?:${GERMAN_ARTICLE} |-)$`, 'iu').test(before) ||
    new RegExp(`${GERMAN_ARTICLE} ${word}`, 'iu').test(around)
  );
}

/** What a written number may be worth. "1.850" is read both ways. */
function valuesOf(written: string, after: string): number[] {
  const groups = written.split(/[^\p{Nd}]/u).map((group) => words(group).join(''));
  const last = groups.at(-1) ?? '';
  const whole = groups.slice(1).every(({ length }) => length === 3) ? [Number(groups.join(''))] : [];
  const decimal = groups.length > 1 ? [Number(`${groups.slice(0, -1).join('')}.${last}`)] : [];
  const scale = SCALES[SCALE.exec(after)?.[0].trim().toLowerCase() ?? ''];
  return [...whole, ...decimal].flatMap((value) => (scale ? [value, Math.round(value * scale)] : [value]));
}

function numbersIn(text: string): { written: string; values: number[] }[] {
  return [...text.matchAll(NUMBER)].map(({ 0: written, index }) => ({
    written,
    values: valuesOf(written, text.slice(index + written.length, index + written.length + 10)),
  }));
}

const counted = (word: string): number[] => COUNTING.flatMap((list) => list.indexOf(word) + 1 || []);

/** The numbers of `claim` that `source` does not have, however either writes them. */
export function missingNumbers(claim: string, source: string): string[] {
  const sourceWords = words(source);
  const known = new Set([
    ...numbersIn(source).flatMap(({ written, values }) =>
      // A date or a list has no spaces between its numbers.
      /[ .,]\d+[.,]\d{4}| /.test(written) ? [...values, ...written.split(/\D/).map(Number)] : values,
    ),
    // Years in short: the 80s, or 2019–20.
    ...(source.match(/(?<=\b(?:19|20))\d\d(?=s|er)/g) ?? []).map(Number),
    ...[...source.matchAll(/\b(\d\d)\d\d[–/-](\d\d)\b/g)].map(([, century, year]) =>
      Number(`${century}${year}`),
    ),
    ...sourceWords.flatMap((word) => (/\p{sc=Han}/u.test(word) ? [...word] : word)).flatMap(counted),
  ]);
  const digits = numbersIn(claim).filter(
    ({ values }) => values.length && !values.some((value) => known.has(value)),
  );
  // A model may count for itself, so a number in words is wrong only where the source counts the same thing.
  const spelled = words(claim).filter((word, at, all) => {
    const value = (COUNTING[0]?.indexOf(word) ?? 0) + 1;
    const countsIt = (other: string, i: number): boolean =>
      sourceWords[i + 1] === all[at + 1] && (/^\d/.test(other) || counted(other).length > 0);
    return value > 1 && !known.has(value) && sourceWords.some(countsIt);
  });
  return [...digits.map(({ written }) => written), ...spelled];
}

/** An inflection or a compound of the same name, such as "Indian" beside "India". */
function isForm(name: string, word: string): boolean {
  const shared = Math.max(4, Math.min(name.length, word.length) - 2);
  return (
    name === word ||
    (name.length >= shared && word.startsWith(name.slice(0, shared))) ||
    (name.length > 4 && word.endsWith(name))
  );
}

/** Any sentence starts with a capital, so there it takes more to be a name. */
function opensWithName(word: string, after: string, around: string): boolean {
  if (/^\p{Lu}{2}/u.test(word)) return true;
  if (around.includes(` ${word.toLowerCase()} `)) return false;
  return (
    /^(?: \p{Lu}|['’]s)/u.test(after) || new RegExp(String.raw`\p{Ll},? ${word}(?!\p{L})`, 'u').test(around)
  );
}

function isInOtherLanguage(claim: string, source: string): boolean {
  const own = words(claim);
  const hits = (sample: string[]): number => {
    const common = functionWords(sample);
    return own.filter((word) => common.has(word)).length;
  };
  return hits(own) > hits(words(source)) + 1;
}

/** The names in `claim` that `source` does not have. `around` is the rest of what was read. */
export function missingNames(claim: string, source: string, around: string): string[] {
  const sourceWords = words(source);
  const common = functionWords(sourceWords);
  // In another language than the page's, names are translated too.
  if (isInOtherLanguage(claim, source)) return [];
  const initials = source.match(/\b\p{Lu}/gu)?.join('') ?? '';
  const isKnown = (word: string): boolean =>
    common.has(word) ||
    sourceWords.some((other) => isForm(word, other)) ||
    // A month, where the source has a date in digits.
    (counted(word).length > 0 && /\d[-/.]\d/.test(source));

  const capitalized = [...claim.matchAll(CAPITALIZED)].filter(({ 0: word, index }) => {
    if (initials.includes(word) || words(word).every(isKnown)) return false;
    const [before, after] = [claim.slice(0, index), claim.slice(index + word.length)];
    if (common.has('und') && isGermanNoun(word, before, around)) return false;
    return !/(?:^|[:.!?·\t])[\s"“'(¿¡]*$/.test(before) || opensWithName(word, after, around);
  });
  // A word's characters may run on into a name's.
  const spelledOut = (claim.match(SPELLED_OUT) ?? []).filter((name) =>
    name.length > 2
      ? !source.includes(name.slice(1)) && !source.includes(name.slice(0, -1))
      : !source.includes(name) && !EVERYDAY.test(name),
  );
  return [...capitalized.map(([word]) => word), ...spelledOut];
}
