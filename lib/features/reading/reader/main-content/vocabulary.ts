import type { Box } from '../blocks/outline.ts';

/** What a box is by its tag or role. */
const DECLARED = {
  main: 'main',
  section: 'article section li blockquote figure',
  nav: 'nav navigation search menu menubar toolbar',
  header: 'header banner',
  footer: 'footer contentinfo',
  aside: 'aside complementary',
  dialog: 'dialog alertdialog',
  urgent: 'iframe alert status',
  form: 'form',
  term: 'dl table',
  fixed: '',
};

/** What a box is by the words of its id and classes. */
const NAMED = {
  menu: `nav navbar navigation subnav menu megamenu submenu breadcrumb breadcrumbs share sharing social pagination
    pager toc skip login toolbar filter filters facet facets sort dropdown masthead topbar tags actions`,
  margin: 'footer sidebar copyright signature bio announcement',
  popup: 'modal popup popover drawer tooltip offcanvas flyout minicart',
  plea: 'cookie cookies consent gdpr newsletter subscribe signup promo instagram respond',
  advert: 'ad ads advert advertisement sponsored',
  related: `related recommendation recommendations recommended upsell upsells crosssell similar trending recent
    recently cloned duplicate`,
  comments: 'comment comments',
  reviews: 'reviews',
  byline: 'meta byline author date time user userinfo profile stats avatar badge',
  caption: 'figcaption caption credit',
  specs: 'spec specs specification specifications',
};

const LISTS = { ...DECLARED, ...NAMED };

/** A bit for each kind. */
export const KIND = Object.fromEntries(Object.keys(LISTS).map((kind, bit) => [kind, 1 << bit])) as Record<
  keyof typeof LISTS,
  number
>;

/** What stands around every page of a site. */
export const SITE_FRAME = KIND.nav | KIND.menu | KIND.header | KIND.footer | KIND.plea | KIND.advert;

function bitsByWord(lists: Partial<typeof LISTS>): Map<string, number> {
  const bits = new Map<string, number>();
  for (const [kind, words] of Object.entries(lists))
    for (const word of words.match(/\w+/g) ?? []) bits.set(word, KIND[kind as keyof typeof LISTS]);
  return bits;
}

const [BY_TAG, BY_NAME] = [bitsByWord(DECLARED), bitsByWord(NAMED)];

/** Classes that describe a state or a topic (`has-sidebar`, `tag-cookies`), and utility classes. */
const MODIFIER =
  / (?:(?:is|not|tag|category|show|hide)[-_]|(?:\S*[-_])?(?:has|with|no|without)[-_]|\S*[[:])\S*/g;

/** A word of the page's title is its subject, and says nothing of a box. */
export function kindsOf({ tag, role, names }: Box, titleWords: Set<string>): number {
  const declared =
    (BY_TAG.get(tag) ?? 0) | (BY_TAG.get(role) ?? 0) | (tag === 'figcaption' ? KIND.caption : 0);
  if (names.length < 3 || tag === 'body' || tag === 'html') return declared;
  const words = ` ${names.slice(0, 300)}`.replace(MODIFIER, '').match(/[A-Z]?[a-z\d]+/g) ?? [];
  return words.reduce((kinds, word) => {
    const bit = BY_NAME.get(word.toLowerCase());
    return bit && !titleWords.has(word.toLowerCase()) ? kinds | bit : kinds;
  }, declared);
}

export const CONSENT = /\bcookies\b|\bconsent\b|your privacy/i;

export const PRICE =
  /[$€£¥₹₩₽₺]\s?\d|\d\s?(?:[$€£₽円元원]|kr\b|zł|Kč)|\b(?:USD|EUR|GBP|CHF|Rs\.?) ?\d|\d (?:USD|EUR|GBP|CHF)\b/;
