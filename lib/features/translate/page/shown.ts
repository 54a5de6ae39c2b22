// Only the values of the page's own text nodes change, so its handlers and its framework's hold on them survive.
import { lineage } from '../../../page/tree.ts';
import type { Unit } from './units.ts';

const FAILED = 'sidelong-untranslated';

/** What a translation has done to the page, and how to take it back. */
export class Shown {
  readonly #written = new Map<Node, { original: string; text: string }>();
  /** The other language's line, by the first node of its unit. */
  readonly #lines = new Map<Node, Element>();
  readonly #failed = new Highlight();
  readonly #sheet = new CSSStyleSheet();

  constructor() {
    this.#sheet.replaceSync(`::highlight(${FAILED}) { text-decoration: underline wavy #d93025 }`);
  }

  /** What the page itself last put there. */
  readonly originalOf = (node: Node): string => {
    const { original, text } = this.#written.get(node) ?? {};
    return (node.nodeValue === text ? original : node.nodeValue) ?? '';
  };

  /** Whether the page has put something else in place of what was written. */
  isOverwritten(node: Node): boolean {
    return this.#written.has(node) && this.#written.get(node)?.text !== node.nodeValue;
  }

  write({ nodes }: Unit, texts: string[]): void {
    for (const [at, node] of nodes.entries()) {
      const text = texts[at] ?? '';
      this.#written.set(node, { original: this.originalOf(node), text });
      if (node.nodeValue !== text) node.nodeValue = text;
    }
  }

  addLine({ block, nodes }: Unit, text: string, language: string): void {
    const [first, last] = [nodes[0], nodes.at(-1)];
    // An attribute and an option have room for one language only.
    if (!first || !last?.parentElement || block.matches('option, svg *')) return;
    const line = this.#lines.get(first) ?? block.ownerDocument.createElement('span');
    line.setAttribute('data-sidelong', 'translation');
    Object.assign(line, {
      textContent: text,
      lang: language,
      dir: 'auto',
      style: 'display: block; opacity: 0.8',
    });
    const path = lineage(last.parentElement);
    const end = path[path.indexOf(block) - 1] ?? last;
    if (end.nextSibling !== line) end.parentNode?.insertBefore(line, end.nextSibling);
    this.#lines.set(first, line);
  }

  /** It changes no element, so the page stays exactly as it was. */
  markFailed({ nodes }: Unit): void {
    for (const node of nodes.filter((each) => each.parentNode)) {
      const endOffset = node.nodeValue?.length ?? 0;
      this.#failed.add(
        new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset }),
      );
    }
    CSS.highlights.set(FAILED, this.#failed);
    if (!document.adoptedStyleSheets.includes(this.#sheet)) document.adoptedStyleSheets.push(this.#sheet);
  }

  /** A line goes when its text does. */
  dropLines(keep: (first: Node) => boolean): void {
    for (const [node, line] of this.#lines) if (!keep(node)) line.remove();
  }

  restore(): void {
    for (const node of this.#written.keys())
      if (node.nodeValue !== this.originalOf(node)) node.nodeValue = this.originalOf(node);
    this.dropLines(() => false);
    CSS.highlights.delete(FAILED);
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
  }
}
