import { join } from 'node:path';
import { bundle } from './bundle.ts';
import { test as base } from './fixtures.ts';

let script: Promise<string>;

/** `open(html)` shows a page, and gives its primitives. A failure comes back as `{ code, message }`. */
export const test = base.extend({
  open: async ({ page, site }, use) => {
    script ??= bundle(
      join(import.meta.dirname, '../../lib/features/acting/dom/page-primitives.ts'),
      'PagePrimitives',
    );
    const ask =
      (method: string) =>
      (name: string, args = {}, handle?: string) =>
        page.evaluate(
          ([method, call]) =>
            primitives[method](call, window.stopper.signal).then(
              (reply) => reply.done ?? reply,
              ({ code, message }) => ({ code, message }),
            ),
          [method, { name, args, handle }],
        );
    await use(async (html: string, headers = {}) => {
      site.pages['/app'] = { body: `<!doctype html>${html}`, headers };
      await page.goto(site.url('/app'));
      await page.evaluate(
        `${await script};window.primitives=PagePrimitives.createPagePrimitives('Acting');window.stopper=new AbortController();0`,
      );
      const run = ask('run');
      return {
        run,
        inspect: ask('inspect'),
        outline: async (args?) => (await run('page.snapshot', args)).outline,
      };
    });
  },
});

export const named = (role: string, name: string) => ({ locator: { role, name } });
