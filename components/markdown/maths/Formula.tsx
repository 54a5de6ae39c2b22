import { type CSSProperties, createElement, Fragment, memo, type ReactNode } from 'react';
import temml from 'temml';
import temmlCss from 'temml/dist/Temml-Local.css?raw';
import { useStyles } from '../../ui/styles.ts';

/** Nesting keeps Temml's rules off the page's own maths and drops its web font, for which the system's stands in. */
const css = `.markdown { ${temmlCss}
  math { font-family: "Cambria Math", "STIX Two Math", "DejaVu Math TeX Gyre", "Noto Sans Math", math; }
  math .mathscr, math mo.tml-prime { font-family: inherit; }
  math mo.tml-prime { font-feature-settings: "ssty"; }
}`;

interface MathNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string>;
  classes?: string[];
  style?: CSSProperties;
  children?: MathNode[];
}

interface FormulaProps {
  tex: string;
  source: string;
  display: boolean;
}

export const Formula = memo(function Formula({ tex, source, display }: FormulaProps): ReactNode {
  useStyles(css);
  try {
    // Temml's own render() sets style attributes, which a strict CSP refuses, and gives up on pages in quirks mode.
    return toElement(
      temml.__renderToMathMLTree(tex, { displayMode: display, throwOnError: true, maxSize: [20, 200] }),
    );
  } catch {
    return source;
  }
});

function toElement({ type, text, attributes, classes, style, children = [] }: MathNode): ReactNode {
  if (text !== undefined) return text;
  const content = children.map(toElement);
  if (!type && !classes?.length) return createElement(Fragment, null, ...content);
  const { id: _id, href: _href, style: inline = '', ...kept } = attributes ?? {};
  const props = {
    ...kept,
    className: classes?.join(' ') || undefined,
    style: { ...declarations(inline), ...style },
  };
  return createElement(type ?? 'span', props, ...content);
}

function declarations(inline: string): CSSProperties {
  const camelCased = inline.replace(/-([a-z])(?=[\w-]*:)/g, (_, letter: string) => letter.toUpperCase());
  return Object.fromEntries(
    [...camelCased.matchAll(/(\w+): *([^;]+)/g)].map(([, name, value]) => [name, value]),
  );
}
