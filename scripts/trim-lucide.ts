import type { Plugin } from 'vite';

const CREATE_ICON = `import { createElement } from 'react';
export default ({ name, node }) => ({ className = '', ...props }) =>
  createElement('svg', {
    width: 24, height: 24, viewBox: '0 0 24 24', fill: 'none', stroke: 'currentColor',
    strokeWidth: 2, strokeLinecap: 'round', strokeLinejoin: 'round',
    className: \`lucide lucide-\${name} \${className}\`,
    'aria-hidden': props['aria-label'] ? undefined : 'true',
    ...props,
  }, ...node.map(([tag, attributes]) => createElement(tag, attributes)));`;

/** Icons get their size and colour from CSS here, so this leaves out lucide's options, and the keys of its shapes. */
export const trimLucide: Plugin = {
  name: 'trim-lucide',
  transform: {
    filter: { id: /\/lucide-react\/dist\/esm\/(createLucideIcon|icons\/[\w-]+)\.mjs$/ },
    handler(code, id): { code: string; map: null } {
      if (id.includes('/icons/')) return { code: code.replace(/,\s+key: "\w+"/g, ''), map: null };
      if (!code.includes('icon: iconData'))
        this.error('lucide-react has changed its layout. Update trim-lucide.ts.');
      return { code: CREATE_ICON, map: null };
    },
  },
};
