import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lexer } from 'marked';

export const ROOT = join(import.meta.dirname, '../..');

/** Every page of the manual, by its path from the root. */
export const PAGES = ['.', 'docs', 'docs/guide', 'docs/reference'].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name)),
);

export const readPage = (page: string) => readFileSync(join(ROOT, page), 'utf8');

/** The page's code blocks in that language, in order. */
export function examples(page: string, language: string): string[] {
  return Lexer.lex(readPage(page)).flatMap((token) =>
    token.type === 'code' && token.lang === language ? token.text : [],
  );
}
