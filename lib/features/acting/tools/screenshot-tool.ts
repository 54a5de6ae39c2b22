import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { rare } from '../../../base/rare.ts';
import { originOf } from '../../../base/site.ts';
import { output } from '../../../tools/tool.ts';
import { limit } from '../primitives/definition.ts';
import { actingTool, need } from './define.ts';
import { SCREENSHOT } from './screenshot-info.ts';

const kilobytes = rare(z.optional(z.number().check(z.minimum(1))));
const MAX_KILOBYTES = 3000;

export const screenshotTool = actingTool({
  ...SCREENSHOT,
  core: 'withBrowser',
  justify: undefined,
  args: z.object({
    format: rare(z._default(z.enum(['jpeg', 'png']), 'jpeg')),
    quality: rare(limit(60, 100)),
    max_width: rare(limit(960, 4096)),
    max_height: rare(limit(960, 4096)),
    max_kilobytes: kilobytes,
    max_kb: kilobytes,
    delay_ms: rare(limit(0, 5000)),
  }),
  plan: async (args, run, { driver }) => {
    const browser = need(driver.browser, 'extension');
    const tab = await run.tab();
    const { signal } = run;
    const { format, quality, max_width: maxWidth, max_height: maxHeight } = args;
    const maxBytes = Math.min(args.max_kilobytes ?? args.max_kb ?? 180, MAX_KILOBYTES) * 1000;
    return {
      effect: { access: 'observe', tab, summary: 'Take a screenshot of the page' },
      run: async () => {
        await sleep(args.delay_ms, signal);

        const options = { format, quality, maxWidth, maxHeight, maxBytes, mayShow: run.mayRead };
        const { dataUrl, bytes, width, height, viewport, origins } = await browser.screenshot(
          tab,
          options,
          signal,
        );
        const facts = {
          mime_type: `image/${format}`,
          image_bytes: bytes,
          encoded: { width, height },
          viewport,
          url: tab.url,
        };
        const scale = `Multiply image coordinates by ${(viewport.width / width).toFixed(3)} to click.`;
        return output(
          { data_url: dataUrl, ...facts },
          {
            content: `${JSON.stringify(facts)}\n${scale}`,
            images: [dataUrl],
            frameOrigins: origins.filter((origin) => origin !== originOf(tab.url)),
          },
        );
      },
    };
  },
});
