import { collapse } from '../../../../page/text.ts';
import { isLegible } from '../../../../page/visibility.ts';
import type { Outline } from '../blocks/outline.ts';

const MAX_CHARS = 2000;
const UNSEEN = /^(?:annotation(?:-xml)?|mphantom|none|mprescripts)$/;
const TOKEN = /^(?:mi|mn|mo|ms|mtext)$/;
/** The marks that tell a compiler how to read a formula, and show nothing. */
const INVISIBLE_OPERATORS = /[\u2061-\u2064]/g;

/** MathJax's SVG keeps the MathML's tree, with each glyph's code. */
const kindOf = (node: Element): string => node.getAttribute('data-mml-node') ?? node.localName;

function tokenText(node: Element): string {
  const glyphs = Array.from(node.querySelectorAll('[data-c]'), (glyph) =>
    String.fromCodePoint(Math.min(Number.parseInt(glyph.getAttribute('data-c') ?? '', 16) || 32, 0x10ffff)),
  );
  return glyphs.join('').normalize('NFKC') || node.textContent;
}

function partsOf(node: Element): Element[] {
  const isPart = (child: Element): boolean => child.hasAttribute('data-mml-node') || node.localName !== 'g';
  return [...node.children].flatMap((child) =>
    isPart(child) ? child : child.localName === 'g' ? partsOf(child) : [],
  );
}

/** MathML as TeX. With `onlyShown`, what its styles hide is left out. */
function toTex(node: Element, onlyShown: boolean): string {
  const kind = kindOf(node);
  if (UNSEEN.test(kind)) return '';
  if (
    onlyShown &&
    !(node.checkVisibility({ opacityProperty: true }) && isLegible({ style: getComputedStyle(node) }))
  )
    return '';
  if (TOKEN.test(kind)) return kind === 'mtext' ? ` ${tokenText(node)} ` : tokenText(node).trim();
  const children = partsOf(node);
  const parts = children.map((child) => toTex(child, onlyShown));
  const [first = '', second = '', third = ''] = parts;
  const base = /^(?:[\d.]+|\p{L}+|.|\(.*\))$/u.test(first) ? first : `{${first}}`;
  const script = (text: string): string =>
    text.length === 1 && !node.nextElementSibling ? text : `{${text}}`;
  switch (kind) {
    case 'mfrac':
      return /^0\D*$/.test(node.getAttribute('linethickness') ?? '')
        ? `{${first} \\atop ${second}}`
        : `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('').replace(/^√|√$/, '')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
    case 'mover':
      return `${base}^${script(second)}`;
    case 'msub':
    case 'munder':
      return `${base}_${script(second)}`;
    case 'msubsup':
    case 'munderover':
      return `${base}_{${second}}^{${third}}`;
    case 'mmultiscripts': {
      const split = children.findIndex((child) => kindOf(child) === 'mprescripts');
      const scripts = (texts: string[]): string =>
        texts.map((text, index) => text && `${index % 2 ? '^' : '_'}{${text}}`).join('');
      if (split < 0) return base + scripts(parts.slice(1));
      return `{}${scripts(parts.slice(split + 1))}${base}${scripts(parts.slice(1, split))}`;
    }
    case 'mfenced':
      return `${node.getAttribute('open') ?? '('}${parts.join(', ')}${node.getAttribute('close') ?? ')'}`;
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    case 'mspace':
      return ' ';
    default:
      // Two numbers in a row must not become one.
      return children.length
        ? parts.reduce((all, part) => all + (/\d$/.test(all) && /^\d/.test(part) ? ' ' : '') + part, '')
        : node.textContent;
  }
}

function attribute(formula: Element, ...names: string[]): string | undefined {
  for (const name of names) {
    const value = formula.getAttribute(name) ?? formula.querySelector(`[${name}]`)?.getAttribute(name);
    if (value) return value;
  }
  return undefined;
}

/** What a library drew is read from its source, or from what it keeps for screen readers. */
function drawnText(formula: Element): string | undefined {
  const script = [formula, formula.parentElement]
    .map((it) => it?.nextElementSibling)
    .find((it) => it?.matches('script[type^="math/tex"]'));
  // A formula that may wrap is drawn in several pieces.
  const trees = [
    ...formula.querySelectorAll(formula.querySelector('math') ? 'math' : '[data-mml-node=math]'),
  ];
  const source = formula.querySelector(':scope > mjx-math, [data-mml-node=math]')?.getAttribute('data-latex');
  return (
    formula.getAttribute('data-formula') ||
    source ||
    (script ?? formula.querySelector('annotation'))?.textContent ||
    trees.map((tree) => toTex(tree, false)).join('') ||
    attribute(formula, 'data-semantic-speech-none', 'aria-label')
  );
}

/** Fills in the runs that stand for formulas. */
export function writeFormulas({ formulas, gaps }: Outline): void {
  for (const run of formulas) {
    const formula = run.node as Element;
    // What the browser draws itself is read as drawn, since nobody sees its annotation.
    const text =
      formula.localName === 'math' ? toTex(formula, formula.checkVisibility()) : drawnText(formula);
    if (text === undefined || text.length > MAX_CHARS) gaps.add('formula');
    else run.text = run.text.replace('…', () => collapse(text.replace(INVISIBLE_OPERATORS, '')));
  }
}
