import { compareText, dig, isObject, textOf } from '../../base/json.ts';
import { httpUrl } from '../../base/url.ts';

const STYLE = `
  body { margin: 20px 24px; font: 14px / 1.5 system-ui, sans-serif; }
  h2 { margin: 20px 0 6px; font-size: 15px; }
  ul { margin: 0; padding-inline-start: 20px; overflow-wrap: anywhere; }`;

const escaped = (text: string): string =>
  text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const titleOf = (item: unknown): string => textOf(dig(item, 'title')) ?? textOf(dig(item, 'url')) ?? '';

function row(item: unknown): string {
  const url = httpUrl(textOf(dig(item, 'url')) ?? '');
  const title = escaped(titleOf(item));
  return `<li>${url ? `<a href="${escaped(url.href)}">${title}</a>` : title}</li>`;
}

/** An item index as a page of links by `category`. The categories in `order` come first. */
export function itemList(index: unknown, order: string[]): string {
  const items = dig(index, 'items');
  const sorted = Object.values(isObject(items) ? items : {}).sort((a, b) =>
    compareText(titleOf(a), titleOf(b)),
  );
  const groups = new Map<string, string[]>();
  for (const item of sorted) {
    const category = textOf(dig(item, 'category')) ?? '';
    const rows = groups.get(category) ?? [];
    rows.push(row(item));
    groups.set(category, rows);
  }
  // Items of no category have no heading, so they cannot follow one.
  const sections = [...new Set(['', ...order, ...[...groups.keys()].sort(compareText)])].flatMap(
    (category) => {
      const rows = groups.get(category);
      return rows ? `${category && `<h2>${escaped(category)}</h2>`}<ul>${rows.join('')}</ul>` : [];
    },
  );
  return `<style>${STYLE}</style>${sections.join('') || '<p>No items are saved yet.</p>'}`;
}
