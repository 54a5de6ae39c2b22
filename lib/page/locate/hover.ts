import { lineage } from '../tree.ts';

// A scripted pointer does not trigger `:hover`, and many lists show their buttons only then.

const MARK = 'data-sidelong-hover';
const HOLD_MS = 15_000;

let release: (() => void) | undefined;

function styleRules(rules: CSSRuleList): CSSStyleRule[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return rule;
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    return rule instanceof CSSGroupingRule ? styleRules(rule.cssRules) : [];
  });
}

/** The page's rules that show something on hover. A sheet from another origin cannot be read. */
function revealingRules(): CSSStyleRule[] {
  return [...document.styleSheets, ...document.adoptedStyleSheets]
    .flatMap((sheet) => {
      try {
        return styleRules(sheet.cssRules);
      } catch {
        return [];
      }
    })
    .filter(
      ({ selectorText, style }) =>
        selectorText.includes(':hover') &&
        (style.visibility === 'visible' || !['', 'none'].includes(style.display)),
    );
}

/** Where the pointer must be for this element to show, if it shows only on hover. Ask while it is there. */
export function hoveredFor(element: Element): Element | undefined {
  const rules = revealingRules();
  const revealed = lineage(element).find((each) => rules.some((rule) => each.matches(rule.selectorText)));
  return revealed?.parentElement ?? undefined;
}

/** Shows what the page would show with a real pointer on the element, until the next hover or for a while. */
export function holdHover(element: Element): void {
  release?.();
  const rules = revealingRules();
  if (!rules.length) return;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    rules
      .map(
        ({ selectorText, style }) =>
          `${selectorText.replace(/(?<!\\):hover/g, `[${MARK}]`)}{${style.cssText}}`,
      )
      .join(''),
  );
  const marked = lineage(element);
  for (const each of marked) each.setAttribute(MARK, '');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  const timer = setTimeout(() => release?.(), HOLD_MS);
  release = () => {
    clearTimeout(timer);
    release = undefined;
    for (const each of marked) each.removeAttribute(MARK);
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}
