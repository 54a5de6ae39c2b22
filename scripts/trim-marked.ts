import type { Plugin } from 'vite';

/** From the creation of marked's default instance to its list of exports. */
const DEFAULT_INSTANCE = /var ([\w$]+)=new [\w$]+;function [^{]+\{return \1\.parse\([\s\S]*export\{([^}]*)\}/;

/**
 * marked ends by wiring its parser and HTML renderer to a default instance, which keeps a bundler from dropping
 * them. Sidelong uses the lexer alone, and the widget has no bytes to spare.
 */
export const trimMarked: Plugin = {
  name: 'trim-marked',
  // The command line does render HTML.
  apply: ({ build }) => !build?.ssr,
  transform: {
    filter: { id: /marked\.esm\.js$/ },
    handler: (code) => {
      const exported = DEFAULT_INSTANCE.exec(code)?.[2]?.match(/[\w$]+ as (?:Lexer|Tokenizer)\b/g);
      if (exported?.length !== 2) throw new Error('marked has changed its layout: update trim-marked.ts.');
      return { code: code.replace(DEFAULT_INSTANCE, () => `export{${exported.join()}}`), map: null };
    },
  },
};
