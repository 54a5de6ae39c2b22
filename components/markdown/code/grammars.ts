import type { LanguageFn } from 'highlight.js';
import { createLowlight } from 'lowlight';
import { createElement, Fragment, type ReactNode } from 'react';

export type Highlighter = (code: string) => ReactNode;
type Tree = ReturnType<ReturnType<typeof createLowlight>['highlight']>;

const GRAMMARS: Record<string, () => Promise<{ default: LanguageFn }>> = {
  bash: () => import('highlight.js/lib/languages/bash'),
  c: () => import('highlight.js/lib/languages/c'),
  cpp: () => import('highlight.js/lib/languages/cpp'),
  csharp: () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  dart: () => import('highlight.js/lib/languages/dart'),
  diff: () => import('highlight.js/lib/languages/diff'),
  dockerfile: () => import('highlight.js/lib/languages/dockerfile'),
  elixir: () => import('highlight.js/lib/languages/elixir'),
  go: () => import('highlight.js/lib/languages/go'),
  graphql: () => import('highlight.js/lib/languages/graphql'),
  haskell: () => import('highlight.js/lib/languages/haskell'),
  http: () => import('highlight.js/lib/languages/http'),
  ini: () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  javascript: () => import('highlight.js/lib/languages/javascript'),
  json: () => import('highlight.js/lib/languages/json'),
  kotlin: () => import('highlight.js/lib/languages/kotlin'),
  latex: () => import('highlight.js/lib/languages/latex'),
  lua: () => import('highlight.js/lib/languages/lua'),
  makefile: () => import('highlight.js/lib/languages/makefile'),
  markdown: () => import('highlight.js/lib/languages/markdown'),
  nginx: () => import('highlight.js/lib/languages/nginx'),
  perl: () => import('highlight.js/lib/languages/perl'),
  php: () => import('highlight.js/lib/languages/php'),
  powershell: () => import('highlight.js/lib/languages/powershell'),
  python: () => import('highlight.js/lib/languages/python'),
  r: () => import('highlight.js/lib/languages/r'),
  ruby: () => import('highlight.js/lib/languages/ruby'),
  rust: () => import('highlight.js/lib/languages/rust'),
  scala: () => import('highlight.js/lib/languages/scala'),
  scss: () => import('highlight.js/lib/languages/scss'),
  shell: () => import('highlight.js/lib/languages/shell'),
  sql: () => import('highlight.js/lib/languages/sql'),
  swift: () => import('highlight.js/lib/languages/swift'),
  typescript: () => import('highlight.js/lib/languages/typescript'),
  xml: () => import('highlight.js/lib/languages/xml'),
  yaml: () => import('highlight.js/lib/languages/yaml'),
};

const ALIASES: Record<string, string> = {
  'c#': 'csharp',
  'c++': 'cpp',
  cjs: 'javascript',
  console: 'shell',
  cs: 'csharp',
  docker: 'dockerfile',
  golang: 'go',
  h: 'c',
  html: 'xml',
  js: 'javascript',
  jsonc: 'json',
  jsx: 'javascript',
  kt: 'kotlin',
  make: 'makefile',
  md: 'markdown',
  mjs: 'javascript',
  patch: 'diff',
  ps1: 'powershell',
  py: 'python',
  rb: 'ruby',
  rs: 'rust',
  sh: 'bash',
  svg: 'xml',
  tex: 'latex',
  toml: 'ini',
  ts: 'typescript',
  tsx: 'typescript',
  vue: 'xml',
  yml: 'yaml',
  zsh: 'bash',
};

/** Grammars that others hand parts of their text to: scripts and styles in HTML, JSX, a prompt's command. */
const EMBEDS: Record<string, string[]> = {
  xml: ['css', 'javascript'],
  javascript: ['xml'],
  typescript: ['xml'],
  shell: ['bash'],
};

/** A highlighter for the language that a code fence names, if it is one of ours. */
export async function loadGrammar(language: string): Promise<Highlighter | undefined> {
  const name = Object.hasOwn(ALIASES, language) ? ALIASES[language] : language;
  if (!name || !Object.hasOwn(GRAMMARS, name)) return undefined;
  const lowlight = createLowlight();
  await Promise.all(
    [name, ...(EMBEDS[name] ?? [])].map(async (each) => {
      const grammar = await GRAMMARS[each]?.();
      if (grammar) lowlight.register(each, grammar.default);
    }),
  );
  return (code) => toElements(lowlight.highlight(name, code).children);
}

function toElements(nodes: Tree['children']): ReactNode {
  const children = nodes.map((node) => {
    if (node.type !== 'element') return node.type === 'text' ? node.value : null;
    const className = [node.properties.className].flat().join(' ');
    return createElement('span', { className }, toElements(node.children));
  });
  return children.length === 1 ? children[0] : createElement(Fragment, null, ...children);
}
