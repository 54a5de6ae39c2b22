import { SidelongError } from '../base/failure.ts';
import type { Extractor, Field } from './field-schema.ts';
import { isFindable, isSecretField } from './off-limits.ts';
import { closest, selectAll } from './selectors.ts';
import { attributeOf, holdsSealed, shownText, textOf } from './text.ts';

export interface Extraction {
  url: string;
  title: string;
  records: Record<string, unknown>;
  selectorCounts: Record<string, number>;
  missingRequired: string[];
  /** An extractor matched more elements than are read. */
  truncated: boolean;
}

const MAX_MATCHES = 5000;
const MAX_VALUES = 200_000;
const MAX_CHARACTERS = 8_000_000;

/** Reads the records of a state projection. It runs in the page, and never reads a password or card field. */
export function extractRecords(document: Document, extractors: Extractor[]): Extraction {
  const missing = new Set<string>();
  const selectorCounts: Record<string, number> = {};
  let truncated = false;
  let values = 0;
  let characters = 0;

  function capped(elements: Element[]): Element[] {
    truncated ||= elements.length > MAX_MATCHES;
    return elements.slice(0, MAX_MATCHES);
  }

  function readFields(
    element: Element,
    fields: Record<string, Field>,
    path: string,
  ): Record<string, unknown> {
    return Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [name, readField(element, field, `${path}.${name}`)]),
    );
  }

  function readOne(element: Element, field: Field, path: string): unknown {
    const value = field.fields ? readFields(element, field.fields, path) : readValue(element, field);
    characters += typeof value === 'string' ? value.length : 0;
    if (++values > MAX_VALUES || characters > MAX_CHARACTERS) {
      throw new SidelongError(
        'state_projection_failed',
        `"${path}" reads too much of the page. Narrow its selector.`,
      );
    }
    return typeof value === 'string' && field.trim ? value.trim() : value;
  }

  function readField(element: Element, field: Field, path: string): unknown {
    const matches = select(element, field);
    if (field.many && field.fields) return capped(matches).map((match) => readOne(match, field, path));
    const value = matches[0] ? readOne(matches[0], field, path) : null;
    if (field.required && (value === null || value === '')) missing.add(path);
    return value ?? field.default ?? null;
  }

  const records = extractors.map(({ id, many, ...extractor }): [string, unknown] => {
    const matches = select(document, extractor);
    selectorCounts[id] = matches.length;
    const read = (match: Element): unknown => readOne(match, { fields: extractor.fields, trim: true }, id);
    return [id, many === false ? (matches[0] ? read(matches[0]) : null) : capped(matches).map(read)];
  });
  const { URL: url, title } = document;
  return {
    url,
    title,
    records: Object.fromEntries(records),
    selectorCounts,
    missingRequired: [...missing],
    truncated,
  };
}

function select(from: Document | Element, field: Field): Element[] {
  const root = field.closest && from instanceof Element ? closest(from, field.closest) : from;
  if (!root) return [];
  if (field.selector && field.selector !== ':scope') return selectAll(root, field.selector);
  if (field.xpath) return selectByXPath(root, field.xpath);
  return [root instanceof Document ? root.documentElement : root];
}

function selectByXPath(root: Document | Element, xpath: string): Element[] {
  const document = root.ownerDocument ?? root;
  // A test such as starts-with(@value, 'a') could spell out what a framework copied into the attribute.
  if (
    /(?:@|attribute\s*::)\s*(?:value|\*|node)/i.test(xpath) &&
    selectAll(document, 'input[value]').some(isSecretField)
  ) {
    throw new SidelongError(
      'sensitive_field',
      'XPath cannot test values while the page holds a password or card.',
    );
  }
  try {
    const found = document.evaluate(xpath, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const nodes = Array.from({ length: found.snapshotLength }, (_, i) => found.snapshotItem(i));
    return nodes.filter((node) => node instanceof Element).filter(isFindable);
  } catch {
    throw new SidelongError('invalid_selector', `"${xpath}" is not an XPath that selects elements.`);
  }
}

/** The one way to read a value from an element. The property `text` is its collapsed `textContent`. */
export function readValue(element: Element, { attribute, property = 'innerText' }: Field): unknown {
  if (attribute) return attributeOf(element, attribute);
  switch (property) {
    case 'innerText':
      if (holdsSealed(element) || !(element instanceof HTMLElement)) return shownText(element);
      // biome-ignore lint/performance/useDomNodeTextContent: maps split this at its line breaks
      return element.innerText;
    case 'text':
      return textOf(element);
    case 'textContent':
      return holdsSealed(element) ? textOf(element) : element.textContent;
    case 'value':
      return !isSecretField(element) && 'value' in element ? element.value : null;
    case 'checked':
      return 'checked' in element ? element.checked : null;
    case 'ariaLabel':
      return element.getAttribute('aria-label');
    case 'className':
      return element.getAttribute('class') ?? '';
    case 'tagName':
      return element.tagName;
    case 'boundingClientRect':
      return element.getBoundingClientRect().toJSON();
    default:
      return null;
  }
}
