import { createContext, useContext, useMemo } from 'react';

/** The shadow root that the interface renders in. Without one it renders in the document. */
export const StyleRoot = createContext<ShadowRoot | undefined>(undefined);

const sheets = new Map<string, CSSStyleSheet>();

/** Constructed sheets, unlike `<style>` elements, pass any Content Security Policy. */
export function adoptStyles(root: DocumentOrShadowRoot, css: string): void {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** Applies a component's CSS, imported with `?inline`, so that styles load with the chunk that needs them. */
export function useStyles(css: string): void {
  const root = useContext(StyleRoot);
  // Not an insertion effect: under Preact, that would follow the layout effects in which children measure.
  useMemo(() => adoptStyles(root ?? document, css), [root, css]);
}
