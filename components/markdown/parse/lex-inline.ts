import { Lexer, type Links, type MarkedToken, type Token, type TokenizerThis, type Tokens } from 'marked';
import { LIMITS } from './limits.ts';
import { inlineMaths, type MathsToken } from './maths-syntax.ts';
import { mendInline } from './unfinished.ts';

export type InlineToken = MarkedToken | MathsToken;

/** marked's type allows for any extension's tokens, and maths is the only extension here. */
export const inlineTokens = (tokens: Token[]): InlineToken[] => tokens as InlineToken[];

const plain = (text: string): Tokens.Text => ({ type: 'text', raw: text, text });

class InlineLexer extends Lexer {
  depth = 0;

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    if (this.depth >= LIMITS.nesting) return [plain(source)];
    this.depth++;
    const result = super.inlineTokens(source, tokens);
    this.depth--;
    return result;
  }
}

const STARRED = /^(\*\*?)(?![\s*])([^*\n]{0,500}[^\s*\\])\1(?!\*)/;
const CJK = /[\u3000-\u9fff\uac00-\ud7af\uff00-\uffef]/;

/** Where punctuation meets a star, CommonMark wants a space on its other side. Chinese, Japanese and Korean put none. */
function unspacedEmphasis(this: TokenizerThis, rest: string, before: Token[]): Token | undefined {
  const [raw, stars, text = ''] = STARRED.exec(rest) ?? [];
  if (!raw || !/^\p{P}|\p{P}$/u.test(text)) return undefined;
  if (!CJK.test((before.at(-1)?.raw.at(-1) ?? '') + rest.slice(0, raw.length + 1))) return undefined;
  return { type: stars === '*' ? 'em' : 'strong', raw, text, tokens: this.lexer.inlineTokens(text) };
}

const OPTIONS = {
  gfm: true,
  breaks: true,
  extensions: {
    inline: [
      (rest: string, before: Token[]) => inlineMaths(rest, before.at(-1)?.raw.at(-1) ?? ''),
      unspacedEmphasis,
    ],
    startInline: [(rest: string) => rest.indexOf('$')],
    renderers: {},
    childTokens: {},
  },
};

/** Lexes one paragraph, heading or cell. An `open` one is still being written. */
export function lexInline(text: string, links: Links, open: boolean): InlineToken[] {
  if (text.length > LIMITS.inlineLength || (text.match(/[*_~`[<$]/g)?.length ?? 0) > LIMITS.inlineMarks) {
    return [plain(text)];
  }
  const lexer = new InlineLexer(OPTIONS);
  lexer.tokens.links = links;
  // A long run of spaces looks like a short one, and costs marked its length squared.
  const source = text.replace(/[ \t]{40,}/g, '  ');
  return inlineTokens(lexer.inlineTokens(open ? mendInline(source) : source));
}
