import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens, type TokensList } from 'marked';
import { LIMITS } from './limits.ts';
import { blockMaths, MATHS_OPENER } from './maths-syntax.ts';

export interface ListItem {
  checked: boolean | undefined;
  blocks: Block[];
}

/** Inline content stays as source text, so that comparing strings tells what needs lexing again. */
export type Block =
  | { type: 'paragraph'; text: string }
  | { type: 'heading'; depth: number; text: string }
  | { type: 'code'; language: string; text: string }
  | { type: 'maths'; raw: string; tex: string; closed: boolean }
  | { type: 'quote'; blocks: Block[] }
  | { type: 'list'; start: number | undefined; items: ListItem[] }
  | { type: 'table'; align: Tokens.Table['align']; header: string[]; rows: string[][] }
  | { type: 'rule' }
  | { type: 'definition'; label: string; href: string };

export interface LexedBlock {
  block: Block;
  token: BlockToken;
  /** Where the block begins in the source. */
  start: number;
}

type BlockToken = MarkedToken | Extract<Block, { type: 'maths' }>;

const firstLine = (source: string): string => source.split('\n', 1)[0] ?? '';

class BlockTokenizer extends Tokenizer {
  /** Raw HTML is ordinary text. */
  override html(): undefined {}

  /** One line that names an address: "[1]: Wikipedia" is a note, which a definition would swallow. */
  override def(source: string): Tokens.Def | undefined {
    const token = source.trimStart().startsWith('[') ? super.def(firstLine(source)) : undefined;
    return token && !token.tag.startsWith('^') && /[/:#]|\.\w/.test(token.href) ? token : undefined;
  }

  override blockquote(source: string): Tokens.Blockquote | undefined {
    if (!/^ {0,3}>/.test(source)) return undefined;
    return super.blockquote(source.slice(0, source.indexOf('\n', LIMITS.quoteLength) + 1 || undefined));
  }

  override table(source: string): Tokens.Table | undefined {
    const delimiters = source.split('\n', 2)[1]?.match(/-+/g) ?? [];
    return delimiters.length > LIMITS.tableColumns ? undefined : super.table(source);
  }

  override lheading(source: string): Tokens.Heading | undefined {
    const token = super.lheading(source);
    return token && MATHS_OPENER.test(token.raw) ? undefined : token;
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    const token = super.paragraph(source);
    const maths = token?.raw.search(MATHS_OPENER) ?? -1;
    return maths > 0 ? super.paragraph(source.slice(0, maths)) : token;
  }
}

class BlockLexer extends Lexer {
  depth = 0;

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): Token[];
  override blockTokens(source: string, tokens?: TokensList, clipped?: boolean): TokensList;
  override blockTokens(source: string, tokens: Token[] = [], clipped = false): Token[] {
    if (this.depth >= LIMITS.nesting) {
      tokens.push({ type: 'paragraph', raw: source, text: source, tokens: this.inline(source) });
      return tokens;
    }
    this.depth++;
    super.blockTokens(source, tokens, clipped);
    this.depth--;
    return tokens;
  }
}

export function lexBlocks(source: string): LexedBlock[] {
  const tokens: Token[] = [];
  const starts: number[] = [];
  // marked offers extensions every position first, which is also the one exact record of where blocks start.
  const extension = (rest: string, siblings: Token[]): Tokens.Generic | undefined => {
    if (siblings === tokens) starts[tokens.length] = source.length - rest.length;
    const maths = blockMaths(rest);
    return maths && { type: 'maths', ...maths };
  };
  new BlockLexer({
    gfm: true,
    tokenizer: new BlockTokenizer(),
    extensions: { block: [extension], renderers: {}, childTokens: {} },
  }).blockTokens(source, tokens);

  return known(tokens).flatMap((token, index) => {
    const block = toBlock(token);
    return block ? { block, token, start: starts[index] ?? 0 } : [];
  });
}

/** marked's type allows for any extension's tokens, and maths is the only extension here. */
const known = (tokens: Token[]): BlockToken[] => tokens as BlockToken[];

const toBlocks = (tokens: Token[]): Block[] => known(tokens).flatMap((token) => toBlock(token) ?? []);

const cellTexts = (cells: Tokens.TableCell[]): string[] => cells.map(({ text }) => text);

function toBlock(token: BlockToken): Block | undefined {
  switch (token.type) {
    case 'paragraph':
    case 'text': {
      const [first] = token.tokens ?? [];
      return { type: 'paragraph', text: token.text.slice(first?.type === 'checkbox' ? first.raw.length : 0) };
    }
    case 'heading':
      return { type: 'heading', depth: token.depth, text: token.text };
    case 'code':
      return { type: 'code', language: token.lang?.split(/[\s:{]/, 1)[0] ?? '', text: token.text };
    case 'maths':
      return token;
    case 'blockquote':
      return { type: 'quote', blocks: toBlocks(token.tokens) };
    case 'list':
      return {
        type: 'list',
        start: token.start === '' ? undefined : token.start,
        items: token.items.map(({ checked, tokens }) => ({ checked, blocks: toBlocks(tokens) })),
      };
    case 'table':
      return {
        type: 'table',
        align: token.align,
        header: cellTexts(token.header),
        rows: token.rows.map(cellTexts),
      };
    case 'hr':
      return { type: 'rule' };
    case 'def':
      return { type: 'definition', label: token.tag, href: token.href };
    default:
      return undefined;
  }
}
