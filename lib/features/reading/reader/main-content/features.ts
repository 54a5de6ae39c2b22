import type { Region, Span } from './regions.ts';
import type { Selection } from './selection.ts';
import type { Subject } from './subject.ts';
import { KIND, PRICE } from './vocabulary.ts';

/** A block that the rules have left in, as the classifier sees it. */
export interface Candidate {
  index: number;
  /** The nearest region of a few lines, such as its card or its section. */
  group: Region;
  /** Most run from 0 to 1. `bench/reader/train.ts` names them, in this order. */
  features: number[];
}

/** The regions that tell most about what is in one. */
interface Setting {
  group: Region;
  /** The innermost that has half of the page, and its child on the way here. */
  half: Region;
  branch?: Region;
}

const scaled = (amount: number): number => Math.log1p(amount) / 4;

/** Lines of one template have the same tag and first class, and so do their parents. */
const styleOf = (region: Region | undefined): string =>
  region ? region.box.tag + (/ ([^\s\d]*)/.exec(region.box.names)?.[1] ?? '') : '';

/** Adds up amounts by key. */
class Tally<Key> extends Map<Key, number> {
  most = 0;
  leader?: Key;

  add(key: Key, amount: number): void {
    const total = (this.get(key) ?? 0) + amount;
    this.set(key, total);
    if (total <= this.most) return;
    this.most = total;
    this.leader = key;
  }
}

export function candidatesOf(selection: Selection, subject: Subject): Candidate[] {
  const { blocks, texts, homes, regions, dropped, title, page } = selection;
  const { chars, lines, prose, links, share } = selection.amounts();
  const settings = new Map<Region | undefined, Setting>();
  let core = regions[0];
  regions.forEach((region) => {
    if (!lines(region)) return;
    const outer = settings.get(region.parent) ?? { group: region, half: region };
    const isHalf = share(region) > 0.5;
    if (isHalf) core = region;
    settings.set(region, {
      group: lines(region) >= 3 ? region : outer.group,
      half: isHalf ? region : outer.half,
      branch: isHalf ? undefined : (outer.branch ?? region),
    });
  });

  const templates = new Tally<string>();
  const parents = new Tally<Region>();
  const left = blocks.flatMap((block, index) => {
    const home = homes[index];
    const setting = settings.get(home);
    if (dropped[index] || !home || !setting) return [];
    const own = { start: index, end: index + 1 };
    const parent = home.end - home.start > 1 ? home : (home.parent ?? home);
    const template = `${styleOf(home.parent)}>${styleOf(home)}`;
    templates.add(template, share(own));
    parents.add(parent, Math.min(prose(own), 600));
    return { block, index, home, setting, own, parent, template };
  });

  const body = parents.leader ?? page;
  const between = (start: number, end: number): Span => ({
    start: Math.min(start, end),
    end: Math.max(start, end),
  });
  const proseShare = prose(page) / (chars(page) || 1);
  const isProduct = +subject.isProduct;
  const description = subject.description.toLowerCase();
  return left.map(({ block, index, home, setting: { group, half, branch }, own, parent, template }, n) => {
    const text = texts[index] ?? '';
    const copies = selection.places.get(text) ?? [index];
    const fromTitle = between(title < 0 ? index : title, index);
    const toBody =
      index < body.start ? between(index, body.start) : between(Math.min(body.end, index + 1), index + 1);
    const isIn = (kind: number): number => +!!(home.within & ~half.within & kind);
    const features = [
      1,
      scaled(block.chars),
      scaled(left[n - 1]?.block.chars ?? 0),
      scaled(left[n + 1]?.block.chars ?? 0),
      +(block.box.tag === 'p'),
      +!!block.heading,
      +!!block.prefix,
      +!!(block.row ?? block.code),
      +/[.!?。:]\W?$/.test(text.slice(-2)),
      +(text.length > 15 && description.includes(text.slice(0, 40).toLowerCase())),
      +(copies[0] !== index),
      scaled(copies.length - 1),
      +(copies.length > 3 && !/\d/.test(text)),
      +(links(own) > 0.9 && !block.runs[0]?.link),
      +(half === core),
      share(half) - share(core ?? page),
      share(group),
      links(branch ?? own),
      links(group) * proseShare,
      (templates.get(template) ?? 0) / templates.most,
      templates.get(template) ?? 0,
      (parents.get(parent) ?? 0) / (parents.most || 1),
      index < body.start ? share(toBody) : 0,
      index < body.start ? 0 : share(toBody),
      +(share(toBody) > 0) * +subject.isArticle,
      +(index < title),
      index > title ? share(fromTitle) : 0,
      isIn(KIND.form),
      isIn(KIND.caption),
      isIn(KIND.byline),
      isIn(KIND.reviews | KIND.comments) * +!subject.isDiscussion,
      +subject.isDiscussion * +(block.chars < 40),
      isProduct,
      isProduct * Math.log1p(prose(fromTitle) / 1000),
      isProduct * links(group),
      +PRICE.test(text.slice(0, 60)) * (1 - isProduct),
    ];
    return { index, group, features };
  });
}
