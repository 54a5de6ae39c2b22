import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** What axe objects to in Sidelong's interface, in light and in dark, and what is too wide for a 320 px panel. */
export async function faultsIn(view: Page, root = '.sidelong') {
  await view.evaluate(`globalThis.axe || (() => {${axe.source}})()`);
  const faults: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await view.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const found = await view.locator(root).evaluate(async (surface) => {
      surface.style.width = '320px';
      const { violations } = await globalThis.axe.run(surface, {
        preload: false,
        resultTypes: ['violations'],
      });
      const tooWide = [surface, ...surface.querySelectorAll('.screen-body')].some(
        (box) => box.scrollWidth > box.clientWidth,
      );
      surface.style.width = '';
      return [
        ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`),
        ...(tooWide ? ['too wide'] : []),
      ];
    });
    faults.push(...found.map((fault) => `${colorScheme}: ${fault}`));
  }
  return faults;
}
