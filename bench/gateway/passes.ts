import { join } from 'node:path';
import { startSite } from '../../tests/servers/site-server.ts';
import { bundle } from '../../tests/support/bundle.ts';
import { launchChromium } from '../../tests/support/chromium.ts';

/** The milliseconds that Chromium takes for as many guesses as a pass needs on average. */
export async function timePasses(challenge: {
  salt: string;
  tries: number;
}): Promise<Record<string, number>> {
  const code = await bundle(join(import.meta.dirname, '../../lib/models/gateway-pass.ts'), 'passes');
  const site = await startSite({ '/': '' });
  const browser = await launchChromium();
  const page = await browser.newPage();
  const times: Record<string, number> = {};
  for (const [context, host] of Object.entries({ secure: '127.0.0.1', plainHttp: 'site.test' })) {
    await page.goto(`http://${host}:${site.port}/`);
    await page.addScriptTag({ content: code });
    times[context] = await page.evaluate(async (asked) => {
      const started = performance.now();
      for (let guess = 0; guess < asked.tries; guess++)
        await globalThis.passes.holderOf(`bench.${guess}.0`, asked);
      return Math.round(performance.now() - started);
    }, challenge);
  }
  await browser.close();
  await site.close();
  return times;
}
