import { createHash } from 'node:crypto';

// These know nothing of how Sidelong finds things. They change an app as a release or a bad day would.

export const CHANGES = ['names', 'wrappers', 'order', 'banner', 'slow'] as const;
export const SABOTAGE = ['removed', 'duplicated'] as const;

export interface Variant {
  change?: (typeof CHANGES)[number] | (typeof SABOTAGE)[number];
  seed: number;
  /** The element that sabotage hits. In other variants, the first input that reaches it is noted. */
  victim: { css: string; rows: string; row?: string };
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

/** Runs in the page, before the app. It also logs each input that the page gets. */
export function alter({ change, seed, victim }: Variant): void {
  let state = seed;
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const findVictim = (): Element | undefined =>
    [...document.querySelectorAll(victim.css)].find(
      (each) =>
        !victim.row ||
        [...(each.closest(victim.rows)?.querySelectorAll('*') ?? [])].some(
          (part) => part.textContent.trim() === victim.row,
        ),
    );

  for (const type of ['pointerdown', 'input', 'keydown']) {
    const log = ({ target }): void => {
      const parts = [...(target.closest(victim.rows)?.querySelectorAll('*') ?? [])];
      const row = parts.find((part) => !part.firstElementChild && part.textContent.trim())?.textContent;
      console.debug(
        'input',
        findVictim()?.contains(target)
          ? 'victim'
          : `${type} ${target.localName}.${target.className}#${target.id} ${row}`,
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

  const seen = new WeakSet();
  const touch = {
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
