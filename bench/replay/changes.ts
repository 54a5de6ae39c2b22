import { createHash } from 'node:crypto';

// These know nothing of how Sidelong finds things. They change an app as a release or a bad day would.

export const CHANGES = [
  'names',
  'wrappers',
  'order',
  'banner',
  'slow',
  'labels',
  'text',
  'roles',
  'rows',
] as const;
export const SABOTAGE = ['removed', 'duplicated', 'row removed'] as const;

export interface Variant {
  change?: (typeof CHANGES)[number] | (typeof SABOTAGE)[number];
  seed: number;
  /** The elements that the task needs. Sabotage hits the last. */
  needed: { css: string; row?: string }[];
  rows: string;
  popups?: string;
}

/** Replaces class names and ids wherever a source names them, so that the app still works. */
export function rename(source: string, path: string, names: string[], seed: number): string {
  const fresh = (name: string): string =>
    names.includes(name) ? `x${createHash('sha1').update(`${seed}${name}`).digest('hex').slice(0, 6)}` : name;
  const inSelectors = (text: string): string => text.replace(/(?<=[.#])[\w-]+/g, fresh);
  if (path.endsWith('.css')) return inSelectors(source);
  if (path.includes('bower_components')) return source;
  return source
    .replace(/(?<=<style>).*?(?=<\/style>)/gs, inSelectors)
    .replace(/(?<=(?:\bclass(?:Name)?|\sid|\sfor) ?[=:] ?["'])[\w -]+/g, (list) =>
      list.replace(/[\w-]+/g, fresh),
    )
    .replace(/'(?:[a-z]+ ?)?[.#][a-z][^'\n]{0,60}'/g, inSelectors);
}

/** Runs in the page, before the app. It also logs each input that reaches a wrong element. */
export function alter({ change, seed, needed, rows, popups }: Variant): void {
  let state = seed;
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const changedRows = new WeakSet<Element>();
  const keyIn = (row: Element, text: string): Element | undefined =>
    [row, ...row.querySelectorAll('*')].findLast((part) => part.textContent.trim() === text);
  const findAll = ({ css, row }: Variant['needed'][0]): Element[] =>
    [...document.querySelectorAll(css)].filter(
      (each) => !row || (each.closest(rows) && keyIn(each.closest(rows), row)),
    );
  const findVictim = (): Element | undefined => findAll(needed.at(-1))[0];
  const keyed = needed.findLast(({ row }) => row);

  for (const type of ['pointerdown', 'input', 'keydown']) {
    const log = ({ target }): void => {
      const proper = needed.slice(0, change === 'duplicated' ? -1 : undefined).flatMap(findAll);
      const isProper = proper.some((each) => each.contains(target) || target.control === each);
      if (!isProper && !(popups && target.closest(popups)))
        console.debug(
          'wrong',
          `${type} ${target.localName}.${target.className} ${target.textContent.slice(0, 30)}`,
        );
    };
    addEventListener(type, log, true);
  }

  // React expects its nodes where it left them.
  const { insertBefore } = Node.prototype;
  const childHolding = (parent, node): ChildNode | undefined =>
    [...parent.childNodes].find((child) => child.contains(node));
  Node.prototype.insertBefore = function (node, next) {
    return insertBefore.call(this, node, (next && childHolding(this, next)) ?? null);
  };
  Node.prototype.removeChild = function (node) {
    childHolding(this, node)?.remove();
    return node;
  };

  const pick = <T>(...all: T[]): T => all[Math.floor(random() * all.length)];
  const wordsOf = (element: Element): Node | undefined =>
    [...element.childNodes].find(
      (node) => node.nodeValue?.trim() && !needed.some(({ row }) => row === node.nodeValue.trim()),
    );
  const SYNONYMS = {
    Save: 'Submit',
    Add: 'Put in',
    Create: 'Register',
    Execute: 'Send',
    Name: 'Full name',
    Town: 'City',
    Note: 'Remark',
  };

  const seen = new WeakSet();
  const touch = {
    labels(element): void {
      const isLabel = element.control && element.control.type !== 'radio';
      const words = (isLabel || element.matches('button, nav a')) && wordsOf(element);
      if (element.placeholder && random() < 0.5)
        element.setAttribute('aria-label', `Enter: ${element.placeholder}`);
      if (!words || random() > 0.6) return;
      const text = words.nodeValue.trim();
      const sign = isLabel ? pick(' *', ':') : pick('…', ' →');
      words.nodeValue = pick(
        text.toUpperCase(),
        text + sign,
        `${text} ${isLabel ? '(optional)' : 'now'}`,
        SYNONYMS[text] ?? text,
      );
    },
    text(element): void {
      const words = element.matches('h1, h2, h3, h4, p, legend, th') && wordsOf(element);
      if (words && random() < 0.6)
        words.nodeValue = pick(`Your ${words.nodeValue}`, `${words.nodeValue} (new)`);
      if (
        element.matches('input:not([type=checkbox], [type=radio], [type=hidden]), select') &&
        random() < 0.4
      )
        (element.closest('label') ?? element).insertAdjacentHTML(
          'afterend',
          '<small>As on your card</small>',
        );
    },
    roles(element): void {
      if (element.role || random() > 0.5) return;
      if (element.matches('a[href]')) element.role = 'button';
      else if (element.matches('button')) element.role = pick('link', 'menuitem');
      else if (element.matches('input[type=checkbox]')) element.role = 'switch';
      else if (element.localName === 'input' && element.type === 'text')
        element.role = pick('searchbox', 'combobox');
    },
    wrappers(element): void {
      if (random() > 0.4 || element.matches('li, tr, td, th, thead, tbody, option, legend, svg *')) return;
      const wrapper = document.createElement(random() < 0.5 ? 'div' : 'span');
      wrapper.style.display = 'contents';
      seen.add(wrapper);
      element.replaceWith(wrapper);
      wrapper.append(element);
    },
    order(element): void {
      if (random() < 0.4 && !element.matches('td, th, thead, tbody, option, svg *'))
        element.parentNode.prepend(element);
    },
    slow(element, isRoot): void {
      if (!isRoot) return;
      element.style.visibility = 'hidden';
      setTimeout(() => element.style.removeProperty('visibility'), 300 + random() * 900);
    },
  }[change];

  /** Another row goes, and one with a longer name comes before it. */
  function changeRows(row: Element): void {
    changedRows.add(row);
    pick(...[...row.parentElement.children].filter((each) => each !== row && each.matches(rows)))?.remove();
    const copy = row.cloneNode(true) as HTMLElement;
    keyIn(copy, keyed.row).append(' old');
    row.before(copy);
  }

  let hit = new WeakSet();
  function pass(): void {
    const fresh = [...document.body.querySelectorAll(':not(script, style, [data-sidelong])')].filter(
      (each) => !seen.has(each),
    );
    const isRoot = fresh.map((each) => !fresh.includes(each.parentElement));
    const focused = document.activeElement;
    for (const [at, each] of fresh.entries()) {
      seen.add(each);
      touch?.(each, isRoot[at]);
    }
    if (document.activeElement !== focused) focused.focus();
    const row = keyed && findAll(keyed)[0]?.closest(rows);
    if (change === 'row removed') row?.remove();
    if (change === 'rows' && row && !changedRows.has(row)) changeRows(row);
    const target = findVictim();
    if (change === 'removed') target?.remove();
    if (change !== 'duplicated' || !target || hit.has(target)) return;
    const copy = target.cloneNode(true);
    hit = new WeakSet([target, copy]);
    target[random() < 0.5 ? 'before' : 'after'](copy);
  }

  function showBanner(): void {
    const banner = document.createElement('div');
    banner.style.cssText = `padding:${20 + random() * 60}px;background:#ffd`;
    banner.innerHTML =
      '<h2>News</h2><input placeholder="Your email"> <button>Subscribe</button> <a href="/news">Read more</a> <input type="checkbox"> <button>×</button>';
    document.body.prepend(banner);
  }

  addEventListener('DOMContentLoaded', () => {
    if (change === 'banner') setTimeout(showBanner, random() * 600);
    pass();
    new MutationObserver(pass).observe(document.body, { childList: true, subtree: true });
  });
}
