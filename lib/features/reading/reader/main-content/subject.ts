/** What a page says about itself, outside its text. */
export interface Subject {
  title: string;
  /** The summaries that it gives to search engines. */
  description: string;
  /** A forum, a question or an issue: its comments are its content. */
  isDiscussion: boolean;
  isProduct: boolean;
  isArticle: boolean;
}

const DISCUSSION_URL =
  /\b(?:comments|questions|issues|pull|merge_requests|discuss(?:ions?)?|(?:show)?threads?|(?:view)?topics?|forums?|community)\b/;

export function subjectOf(page: Document): Subject {
  let types = '';
  let description = '';
  const query =
    'script[type="application/ld+json"], [itemtype], meta[property="og:type"], meta[name$=description]';
  for (const it of page.querySelectorAll(query)) {
    const text = it.getAttribute('itemtype') ?? it.getAttribute('content') ?? it.textContent;
    if (it.hasAttribute('name') && !it.hasAttribute('property')) description += ` ${text}`;
    else if (it.localName !== 'script') types += ` ${text}`;
    else {
      types += text.match(/"@type"\s*:\s*\[?\s*"\w+/g);
      description += text.match(/"description"\s*:\s*"[^"]*/g)?.slice(0, 3) ?? '';
    }
  }
  return {
    title: page.title,
    description: description.slice(0, 5000),
    isDiscussion:
      DISCUSSION_URL.test(page.location.host + page.location.pathname) ||
      /DiscussionForum|QAPage/.test(types),
    isProduct:
      (/product/i.test(types) || /\/(?:products?|dp|item)\/./.test(page.location.pathname)) &&
      !/"(?:ItemList|Collection)|product\.group/.test(types),
    isArticle: /Article|BlogPosting/.test(types),
  };
}

/** Many shops declare nothing. A listing has a button for each product. */
export function isProduct(subject: Subject, texts: string[]): boolean {
  const buttons = texts.filter(
    (text) => text.length < 20 && /^(?:add to (?:cart|ba\w+)|buy now)$/i.test(text),
  );
  return subject.isProduct || (buttons.length > 0 && buttons.length < 3);
}
