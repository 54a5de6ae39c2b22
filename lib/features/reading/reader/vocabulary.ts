const anyOf = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Names of ways to get around. They count only where the text is mostly links and labels. */
export const NAVIGATION_NAMES = anyOf(`nav navbar navigation subnav menu megamenu submenu breadcrumb
  breadcrumbs share sharing social pagination pager toc skip login toolbar filter filters facet facets sort
  dropdown masthead topbar tags actions`);

/** Names of what stands beside the content, even when it is written in sentences. */
export const ASIDE_NAMES = anyOf(`footer sidebar cookie cookies consent gdpr modal popup popover drawer
  newsletter subscribe related recommendation recommendations recommended upsell upsells crosssell similar ad
  ads advert advertisement sponsored minicart signup signature tooltip announcement promo bio trending recent
  recently instagram offcanvas flyout respond copyright cloned duplicate`);

/** Classes that describe a state or a topic (`has-sidebar`, `tag-cookies`), and utility classes. */
const MODIFIER = /^(?:is|not|tag|category|show|hide)[-_]|(?:^|[-_])(?:has|with|no|without)[-_]|[[:]/i;

export function nameWords(names: string): string[] {
  if (names.length < 3) return [];
  return names
    .split(/\s+/)
    .filter((name) => !MODIFIER.test(name))
    .join(' ')
    .replace(/([a-z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z\d]+/);
}

export const ONWARD_HEADING =
  /^(?:(?:related|similar|recommended|recent|latest|popular|more|other) (?:posts|articles|stories|products|items|content|topics|threads|reading|for you)|you (?:may|might) (?:also|like|be interested)|more (?:from|like this)|(?:customers|people) (?:also|who)|frequently bought|recently viewed|(?:read|up) next|keep reading|leave a (?:reply|comment)|about the author|share this|(?:subscribe to|sign up for|join) (?:our|the) newsletter)/i;

export const ACTION_LABEL =
  /^(?:reply|quote|share|like|report|save|copy|copy link|edit|follow|subscribe|close|print|tweet|next|prev|previous|back|back to top|compare|quick (?:view|add|shop)|(?:read|learn|see|show|view|load) (?:more|less|all)|(?:shop|buy) now|add to \w+|skip to [\w ]+|log ?in|sign (?:in|up)|advertisement|loading)\W*$/i;

export const CONSENT = /\bcookies\b|\bconsent\b|your privacy/i;

export const COPYRIGHT = /^(?:©|copyright (?:©|\d{4}))|all rights reserved\.?$/i;

/** Addresses of pages where the comments are the content. */
export const DISCUSSION_URL =
  /\b(?:comments|questions|issues|pull|merge_requests|discuss(?:ions?)?|threads?|topics?|forums?|community)\b/;
