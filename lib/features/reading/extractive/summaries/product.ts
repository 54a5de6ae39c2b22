import type { PageContent } from '../../content/content.ts';
import { candidates, type Line, nameLine, type Point, shortened } from './candidates.ts';
import { keySentences } from './key-sentences.ts';
import { firstPrice } from './prices.ts';

/** Further from its name, a price is likely another product's. */
const PRICE_LINES = 8;
const MAX_FACTS = 5;
const MAX_SENTENCES = 3;
const UNAVAILABLE =
  /^(?:currently unavailable|out of stock|sold out|ausverkauft|nicht verfügbar|épuisé|agotado)/i;
const FACT = /^(\p{L}[^:·.!?]{1,30})(?:: | · )([^:·!?]{1,80})$/u;
const NO_FACT = /price|rrp|^was|review|rating|stars|shipping|deliver|return|seller|quantity|note|\p{Sc}/iu;

/** Rows of two cells, and lines such as "Weight: 2 kg". */
function factsOf(lines: Line[]): Point[] {
  const facts = new Map<string, Point>();
  for (const [at, { index, text, heading }] of lines.entries()) {
    const whole = text.endsWith(':') && !lines[at + 1]?.heading ? `${text} ${lines[at + 1]?.text}` : text;
    const [, name, value = ''] = FACT.exec(whole) ?? [];
    if (name && !heading && /[\p{L}\d]/u.test(value) && !NO_FACT.test(whole) && !facts.has(name))
      facts.set(name, { index, text: `${name}: ${value}` });
  }
  return [...facts.values()].slice(0, MAX_FACTS);
}

/** A product's name, price, description and main facts. */
export function productPoints({ title, shape }: PageContent, all: Line[]): Point[] | undefined {
  const name = nameLine(all, title);
  if (!name) return undefined;
  const lines = all.slice(all.indexOf(name) + 1);
  const near = lines.slice(0, PRICE_LINES);
  const unavailable = near.find(({ text }) => UNAVAILABLE.test(text) && text.length < 40);
  const declared = shape?.price === undefined ? undefined : firstPrice([...lines, ...all], shape.price);
  const price = unavailable ? undefined : (declared ?? firstPrice(near));
  const facts = factsOf(lines);
  const prose = candidates(lines).filter(
    ({ form, text }) => form > 0.3 && !FACT.test(text) && !NO_FACT.test(text),
  );
  return [
    { index: name.index, label: 'Product', text: shortened(name.text) },
    ...(price ? [{ index: price.index, label: 'Price', text: price.written }] : []),
    ...(unavailable ? [unavailable] : []),
    ...keySentences(prose, name.text, MAX_SENTENCES),
    ...facts,
  ];
}
