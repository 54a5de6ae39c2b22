const BUSY =
  '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=spinning]';

/** What shows that the page is loading something. */
export const busySigns = (): Element[] =>
  [...document.querySelectorAll(BUSY)].filter((each) => each.checkVisibility());

const SAYS_SO =
  '//body//*[not(*) and string-length(normalize-space()) < 25 and starts-with(translate(normalize-space(), "L", "l"), "loading")]';

/** By a sign, or by saying so. */
export function isLoading(): boolean {
  const found = document.evaluate(SAYS_SO, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const says = (node: Node | null): boolean =>
    node instanceof Element &&
    node.checkVisibility() &&
    /^\s*loading(?: more.*|.*(?:…|\.{3}))?\s*$/i.test(node.textContent);
  return (
    busySigns().length > 0 ||
    Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at)).some(says)
  );
}
