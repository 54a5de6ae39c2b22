import { all, child, prefixed } from './package.ts';

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, worth]) => worth <= number) ?? [];
  return value && number < 4000 ? letters + roman(number - value) : '';
}

function formatted(number: number, format = ''): string {
  let text = String(number).padStart(format === 'decimalZero' ? 2 : 1, '0');
  if (format.endsWith('Roman')) text = roman(number);
  if (format.endsWith('Letter') && number > 0 && number < 800)
    text = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return format.startsWith('upper') ? text.toUpperCase() : text;
}

const setting = (parent: Element | undefined, name: string): string | undefined =>
  prefixed(child(parent, name), 'val');

const byAttribute = (elements: Element[], name: string): Map<string | undefined, Element> =>
  new Map(elements.map((element) => [prefixed(element, name), element]));

/**
 * Word stores no clause's number, but counts as it draws, and people cite those numbers. The function that this
 * returns is given each paragraph in turn, and answers with its number or bullet.
 */
export function wordCounter(numbering?: Document, styleSheet?: Document): (paragraph: Element) => string {
  const lists = byAttribute(all(numbering, 'num'), 'numId');
  const kinds = byAttribute(all(numbering, 'abstractNum'), 'abstractNumId');
  const styles = byAttribute(all(styleSheet, 'style'), 'styleId');
  const counts = new Map<Element, number[]>();
  const restarted = new Set<Element>();

  function inherited(paragraph: Element, name: string): string | undefined {
    let owner: Element | undefined = paragraph;
    for (let depth = 0; owner && depth < 20; depth++) {
      const own: Element | undefined = child(owner, 'pPr');
      const value = setting(child(own, 'numPr'), name);
      if (value) return value;
      const parent: string | undefined = setting(own, 'pStyle') ?? setting(owner, 'basedOn');
      owner = parent ? styles.get(parent) : undefined;
    }
    return undefined;
  }

  return (paragraph) => {
    const list = lists.get(inherited(paragraph, 'numId') ?? '');
    const kind = list && kinds.get(setting(list, 'abstractNumId'));
    if (!list || !kind) return '';
    const depth = Math.min(8, Number(inherited(paragraph, 'ilvl')) || 0);
    const levels = byAttribute([...all(kind, 'lvl'), ...all(list, 'lvl')], 'ilvl');
    const level = (at: number): Element | undefined => levels.get(String(at));
    const first = (at: number): number => Number(setting(level(at), 'start') ?? 1);
    if (setting(level(depth), 'numFmt') === 'bullet') return '•';
    const count = (counts.get(kind) ?? []).slice(0, depth + 1);
    const override = byAttribute(all(list, 'lvlOverride'), 'ilvl').get(String(depth));
    const restart = override && !restarted.has(override) ? setting(override, 'startOverride') : undefined;
    if (override) restarted.add(override);
    count[depth] = restart ? Number(restart) : (count[depth] ?? first(depth) - 1) + 1;
    counts.set(kind, count);
    return (setting(level(depth), 'lvlText') ?? '').replace(/%(\d)/g, (_, place) =>
      formatted(
        count[place - 1] ?? first(place - 1),
        child(level(depth), 'isLgl') ? '' : setting(level(place - 1), 'numFmt'),
      ),
    );
  };
}
