import { FORMULA } from './maths-syntax.ts';

const LONGEST_HELD_LINE = 2_000;
const ONLY_MARKERS = /^(?:[\s>#*+=_~`|:$\\[-]|\d{1,9}[.)]|\[[ xX]\]?)*\d{0,9}$/;
const FENCE_OR_DEFINITION = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(?:```|~~~|\[[^\]]+\]:)/;

/** Holds back a last line until it is clear which block it starts, and a fence or definition until it is whole. */
export function withoutUndecidedLine(text: string): string {
  const start = text.lastIndexOf('\n') + 1;
  if (text.length - start > LONGEST_HELD_LINE) return text;
  const line = text.slice(start);
  return ONLY_MARKERS.test(line) || FENCE_OR_DEFINITION.test(line) ? text.slice(0, start) : text;
}

/** A last line that starts with a pipe is most likely a table's header, waiting for the row of dashes. */
export function withoutTableHeader(paragraph: string): string {
  const start = paragraph.lastIndexOf('\n') + 1;
  return paragraph[start] === '|' ? paragraph.slice(0, start) : paragraph;
}

const CODE = /(`+)(?!`)[\s\S]*?(?<!`)\1(?!`)/y;
const LABEL = String.raw`!?\[((?:\\.|[^\\[\]]|\[[^[\]]*\])*)`;
const LINK = new RegExp(String.raw`${LABEL}\]\((?:[^()]|\([^()]*\))*\)|<[a-z]+:[^\s<>]*>`, 'y');
const OPEN_LINK = new RegExp(String.raw`${LABEL}(?:\](?:\((?:[^()\n]|\([^()]*\)?)*|\[[^\]]*)?)?$`, 'y');
const CITATIONS = /(?:\[\d[\d, ]*\])+(?!\()/y;
/** Syntax with nothing to show yet: half a formula, a bracketed address, an entity or an escape. */
const UNREADY =
  /(?:\\[([][\s\S]{0,500}|\$\$(?![$),.])[\s\S]{0,500}|(?<![\w$])\$(?:[a-zA-Z\\({|-][^$\n]{0,80})?|\[[\d, ]*|<[a-z]+:[^\s>]*|&#?\w{0,10}|\\)$/y;
const ESCAPE = /\\[\s\S]/y;
const SPECIAL = /[`[<$\\&]|!\[|\*+|_+|~+|https?:|ftp:|www\.|@/gi;

/** Rewrites a paragraph that is still being written so that it looks as it will when its spans close. */
export function mendInline(paragraph: string): string {
  let text = paragraph;
  const openSpans: string[] = [];
  let done = '';
  let at = 0;
  const matchHere = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  const close = (): string => done.trimEnd() + openSpans.toReversed().join('');

  for (let special = matchHere(SPECIAL); special; special = matchHere(SPECIAL)) {
    done += text.slice(at, special.index);
    at = special.index;
    let [taken] = special;
    const whole = matchHere(CODE) ?? matchHere(FORMULA) ?? matchHere(LINK) ?? matchHere(CITATIONS);
    if (whole) {
      [taken] = whole;
    } else if (matchHere(UNREADY)) {
      return close();
    } else if (taken === '\\') {
      taken = matchHere(ESCAPE)?.[0] ?? taken;
    } else if (taken === '`') {
      const [, fence = '', code = ''] = /^(`+)(.*?)`*$/s.exec(text.slice(at)) ?? [];
      if (code.trim()) done += fence + code + fence;
      return close();
    } else if (taken.endsWith('[')) {
      const link = matchHere(OPEN_LINK);
      if (link) {
        text = text.slice(0, at) + (taken === '[' ? unlinked(link[1] ?? '') : '');
        continue;
      }
    } else if (/^[*_~]/.test(taken)) {
      if (at + taken.length === text.length) return close();
      trackSpan(openSpans, taken, text[at - 1] ?? ' ', text[at + taken.length] ?? ' ');
    } else if ((taken.length > 1 || taken === '@') && !/\s/.test(text.slice(at))) {
      // An address that runs to the end of the text may be half written, so it must not be a link.
      text = text.slice(0, at) + unlinked(text.slice(at));
      continue;
    }
    done += taken;
    at += taken.length;
  }
  done += text.slice(at);
  return close();
}

const unlinked = (text: string): string => text.replace(/(?<=https?|ftp):|@|(?<=www)\./gi, '\\$&');

function trackSpan(openSpans: string[], run: string, before: string, after: string): void {
  let rest = run;
  if (/\S/.test(before) && !(run[0] === '_' && /[\p{L}\d]/u.test(after))) {
    while (rest.startsWith(openSpans.at(-1) ?? ' ')) rest = rest.slice(openSpans.pop()?.length);
  }
  // A lone mark inside a word or before a number is seldom emphasis: snake_case, 2*3, ~5.
  const opens = /\S/.test(after) && (rest.startsWith('**') || !/[\p{L}\d]/u.test(before)) && rest !== '~';
  if (rest !== run || !opens || run.length > 3) return;
  openSpans.push(...(run.length === 3 ? [run.slice(2), run.slice(1)] : [run]));
}
